// For a browser that has no seat here, or no place in the game: why not, and the way back if there is one.

import { tableAddress } from "../address.js";
import { memberships } from "../api/memberships.js";
import { button, h } from "../ui/dom.js";
import { keptScores } from "../ui/scores.js";
import { figure, tr } from "../ui/texts.js";
import { mayTakeBack, moveBack, waitingToBeLetIn } from "./panels/claims.js";

/** @import { Session } from "../api/session.js" */

/** @param {Session} session */
export function outsider(session) {
  const { membership, table, ownSeat } = session;
  if (ownSeat) return ownSeat.waiting && told(tr("The game is full, so you are waiting for a place."));
  const seated = memberships().find((it) => it.id === table.id && it.token && it.as !== membership.as);
  const back = seated && h("a.back", { href: tableAddress(seated) }, tr("Back to your seat"));
  if (membership.seat === undefined) return !session.isHost && back;

  const seat = table.seats.find((it) => it.seat === membership.seat);
  if (seat && seat.status !== "left") {
    const isRefused = membership.refused && !mayTakeBack(session);
    const again = button(isRefused ? tr("Ask again") : tr("Move it back here"), () =>
      moveBack(session, seat),
    );
    if (membership.claim) return [waitingToBeLetIn(session), mayTakeBack(session) && again];
    return told(
      membership.refused ? tr("You were not let in.") : tr("Your seat is now on another device."),
      back || (table.settings.friends && again),
    );
  }
  if (session.isHost) return undefined;
  const totals = seat && keptScores(table).map(([score, name]) => `${name}: ${figure(seat[score])}`);
  return told(
    membership.ended === "left" ? tr("You have left the table.") : tr("You were removed from the table."),
    [h("p", {}, totals?.join(" · ")), back],
  );
}

/** @param {string} what @param {import("../ui/dom.js").Child} [more] */
const told = (what, more) => h("div.told", {}, h("p.warning", {}, what), more);
