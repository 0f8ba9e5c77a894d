// What stands in the way of the next round, and the means to arrange it.

import { ask, closeDialogs, openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { checkbox } from "../../ui/forms.js";
import { reporting } from "../../ui/notice.js";
import { tr } from "../../ui/texts.js";
import { addBot } from "../panels/seat-menu.js";
import { changeGame, startOptions } from "../panels/table-menu.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Catalog, Seat } from "../../api/types.js" */

/** @param {Session} session @param {Catalog} catalog @param {HTMLElement} moves */
export function betweenRounds(session, catalog, moves) {
  const { organises, table } = session;
  const broke = table.scores.includes("chips") ? session.present.filter((it) => it.chips === 0) : [];
  const isBroke = !session.shared && broke.some((it) => it === session.ownSeat);
  const noChips = organises
    ? tr("You have no chips left.")
    : tr("You have no chips left. Ask the host for more.");
  const warnings = [isBroke && noChips, table.cannot_start].filter(Boolean);
  const more = () =>
    openDialog(tr("Before the next round"), h("div.buttons", {}, arrangements(session, catalog)));
  // After a round, its result needs the room.
  const extras = [
    topUp(session, broke),
    table.status === "finished" ? button(tr("More…"), more, { key: "more" }) : arrangements(session, catalog),
  ];
  return [
    warnings.length > 0 && h("p.warning", {}, warnings.join(" ")),
    h("div.next-round", {}, moves, organises && h("div.extras", {}, extras)),
  ];
}

/** @param {Session} session @param {Seat[]} broke */
function topUp(session, broke) {
  const chips = session.table.settings.starting_chips;
  if (!broke.length || !chips) return undefined;
  /** @param {Seat} seat @param {AbortSignal} [signal] */
  const give = ({ seat }, signal) => session.change("PATCH", `/seats/${seat}`, { chips }, signal);
  const [first] = broke;
  if (broke.length === 1) {
    const label = tr("Top up {name} to {chips}", { name: first.label, chips });
    return button(label, () => reporting(give(first)), { key: first.seat });
  }
  function choose() {
    const boxes = broke.map(({ seat, label }) => checkbox(label, String(seat), true));
    ask(tr("Top up to {chips}", { chips }), boxes, tr("Save"), async (data, signal) => {
      for (const seat of broke) if (data.has(String(seat.seat))) await give(seat, signal);
    });
  }
  return button(tr("Top up…"), choose, { key: "top-up" });
}

/** @param {Session} session @param {Catalog} catalog */
function arrangements(session, catalog) {
  const start = session.actions.find((it) => it.action === "start");
  function seatBot() {
    closeDialogs();
    addBot(session);
  }
  return [
    button(tr("Add a bot"), seatBot, { key: "bot" }),
    button(tr("Change game"), () => changeGame(session, catalog), { key: "game" }),
    start && button(tr("Dealer and cut"), () => startOptions(session, start), { key: "options" }),
  ];
}
