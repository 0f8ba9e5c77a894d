import { card, gap, pack, rankOf } from "../art/cards.js";
import { tankard } from "../art/tankard.js";
import { h } from "../ui/dom.js";
import { isolated, tr } from "../ui/texts.js";
import { listed, unitOf } from "../ui/words.js";
import { spot, stakes } from "./drawing.js";

/** @import { Session } from "../api/session.js" */

/**
 * @typedef {object} State
 * @property {number[]} players
 * @property {{rank: string, text: string}[]} ranks
 * @property {string[]} turned
 * @property {number} cards_left
 * @property {number} cup
 * @property {number} cup_cards_left
 * @property {{seat: number, mate: number}[]} mates
 * @property {{seat: number, text: string}[]} standing_rules
 * @property {number} [thumb_master]
 * @property {{tapped: number[]}} [race]
 */

/** @type {import("./drawing.js").Artist} */
export const kingsCup = {
  draw,
  help: (_, /** @type {State | undefined} */ state, summary) => [
    summary,
    ...(state?.ranks.map(({ rank, text }) => `${rank}: ${text}`) ?? []),
  ],
};

/** @param {State} state @param {Session} session @returns {import("./drawing.js").Drawing} */
function draw(state, session) {
  const last = state.turned.at(-1);
  const meaning = last && state.ranks.find((it) => it.rank === rankOf(last))?.text;
  const cup = h("div.cup", {}, tankard(state.cup, unitOf(session.table.settings)));
  const mates = state.mates.map(
    ({ seat, mate }) => `${isolated(session.nameOf(seat))} → ${isolated(session.nameOf(mate))}`,
  );
  return {
    centre: [
      h(
        "div.spots",
        {},
        pack(state.cards_left),
        last ? card(last, "latest") : gap(),
        spot(tr("The cup"), cup, false, tr("{count} to go", { count: state.cup_cards_left })),
      ),
      meaning && stakes(h("b", {}, meaning)),
      mates.length > 0 && stakes(tr("Mates: {pairs}", { pairs: listed(mates) })),
      state.standing_rules.length > 0 &&
        h(
          "ul.standing",
          {},
          state.standing_rules.map(({ text }) => h("li", {}, h("bdi", {}, text))),
        ),
    ],
    places: state.players.map((seat) => ({ seat, note: noteOf(state, seat) })),
    bare: true,
    alarm: state.race && tr("Race!"),
  };
}

/** @param {State} state @param {number} seat */
function noteOf({ race, thumb_master }, seat) {
  if (race?.tapped.includes(seat)) return h("b.hint", {}, "✓ ", race.tapped.indexOf(seat) + 1);
  return seat === thumb_master && h("b.hint", {}, tr("Thumb"));
}
