// Whose turn it is, or what else the table is waiting for.

import { tr } from "../ui/texts.js";
import { listed } from "../ui/words.js";

/** @import { Session } from "../api/session.js" */

/** On a shared device "you" could be anyone. @param {Session} session */
export const isOwnTurn = (session) =>
  !session.shared && session.table.waiting_for.some((seat) => session.isLocal(seat));

/** @param {Session} session */
export function headline(session) {
  const { waiting_for, settings } = session.table;
  if (!session.playing) return betweenRounds(session);
  if (session.alarm) return session.alarm;
  if (isOwnTurn(session)) return tr("Your turn");
  const local = waiting_for.find((seat) => session.isLocal(seat));
  if (local !== undefined) return tr("{name}’s turn", { name: session.nameOf(local) });
  if (waiting_for.length === 1 && session.isAway(waiting_for[0]))
    return tr("{name} is away", { name: session.nameOf(waiting_for[0]) });
  if (waiting_for.length)
    return tr("Waiting for {names}", { names: listed(waiting_for.map((seat) => session.nameOf(seat))) });
  if (session.layout.on_timer)
    return session.actions.some((it) => it.interrupts)
      ? tr("Last chance to challenge")
      : tr("Waiting for the clock");
  const onlyBots = session.players.every((it) => it.bot);
  return settings.auto_deal || onlyBots ? tr("The house deals") : tr("Waiting for someone to deal");
}

/** @param {string[]} names */
export function whoWon(names) {
  if (names.length > 1) return tr("{names} win the match", { names: listed(names) });
  return names.length ? tr("{name} wins the match", { name: names[0] }) : tr("Nobody wins the match");
}

/** @param {Session} session */
function betweenRounds(session) {
  const { table, inControl } = session;
  if (table.match?.winners) return whoWon(table.match.winners.map((seat) => session.nameOf(seat)));
  if (table.cannot_start) return tr("Not ready yet");
  if (table.deadline) return tr("The next round starts soon");
  if (table.status === "finished") return tr("The round is over");
  return inControl ? tr("Ready when you are") : tr("Waiting for the start");
}
