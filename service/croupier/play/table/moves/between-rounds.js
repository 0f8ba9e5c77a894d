// What stands in the way of the next round, and the means to arrange it.

import { closeDialogs, openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { tr } from "../../ui/texts.js";
import { addBot } from "../panels/seat-menu.js";
import { changeGame, startOptions } from "../panels/table-menu.js";
import { topUpButton } from "../panels/top-up.js";

/** @import { Session } from "../../api/session.js" */
/** @import { GameList } from "../../client/index.js" */

/** @param {Session} session @param {GameList} catalog @param {HTMLElement} moves */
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
    topUpButton(session, broke),
    table.status === "finished" ? button(tr("More…"), more, { key: "more" }) : arrangements(session, catalog),
  ];
  return [
    warnings.length > 0 && h("p.warning", {}, warnings.join(" ")),
    h("div.next-round", {}, moves, organises && h("div.extras", {}, extras)),
  ];
}

/** @param {Session} session @param {GameList} catalog */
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
