import { cardBacks } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { drawFuckTheDealer } from "./fuck-the-dealer.js";
import { drawGoodBadUgly } from "./good-bad-ugly.js";
import { drawStud } from "./stud.js";
import { drawUnknown } from "./unknown.js";

/** @import { Session } from "../api/session.js" */
/** @import { Drawing } from "./drawing.js" */

/** @type {Map<string, (state: any, session: Session) => Drawing>} */
const GAMES = new Map(
  Object.entries({
    fuck_the_dealer: drawFuckTheDealer,
    good_bad_ugly: drawGoodBadUgly,
    good_bad_ugly_stud: drawStud,
  }),
);

/** @param {Session} session @param {import("../api/types.js").Game} game @returns {Drawing} */
export function drawGame(session, game) {
  const state = session.table.state[game.id];
  if (state) return (GAMES.get(game.id) ?? drawUnknown)(state, session);
  const centre = [h("div.fan", { "aria-hidden": "true" }, cardBacks(5)), h("p.blurb", {}, game.summary)];
  return { centre, places: [] };
}
