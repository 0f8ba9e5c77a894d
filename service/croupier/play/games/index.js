import { cardBacks } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { fuckTheDealer } from "./fuck-the-dealer.js";
import { goodBadUgly } from "./good-bad-ugly.js";
import { kingsCup } from "./kings-cup.js";
import { stud } from "./stud.js";
import { texasHoldem } from "./texas-holdem.js";
import { drawUnknown } from "./unknown.js";

/** @import { Session } from "../api/session.js" */
/** @import { Game, Table } from "../api/types.js" */
/** @import { Artist, Drawing } from "./drawing.js" */

/** @type {Map<string, Artist>} */
const ARTISTS = new Map(
  Object.entries({
    fuck_the_dealer: fuckTheDealer,
    good_bad_ugly: goodBadUgly,
    good_bad_ugly_stud: stud,
    kings_cup: kingsCup,
    texas_holdem: texasHoldem,
  }),
);

/** @param {Game} game @param {Table} table */
export const titleOf = (game, { settings }) => (settings.store_titles ? game.store_title : game.title);

/** @param {Session} session @param {Game} game @returns {Drawing} */
export function drawGame(session, { id, summary }) {
  const { state, rules } = session.table;
  const artist = ARTISTS.get(id);
  if (state[id]) return (artist?.draw ?? drawUnknown)(state[id], session, rules[id]);
  const centre = [h("div.fan", { "aria-hidden": "true" }, cardBacks(5)), h("p.blurb", {}, summary)];
  return { centre, places: [], bare: true };
}

/** @param {Session} session @param {Game} game */
export function helpFor({ table }, { id, summary }) {
  return (ARTISTS.get(id)?.help(table.rules[id], table.state[id], summary) ?? [summary]).filter(Boolean);
}
