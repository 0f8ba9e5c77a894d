import { card, gap, pack } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { spot } from "./drawing.js";

/**
 * @typedef {object} State
 * @property {number[]} players
 * @property {{rank: string, cards: string[]}[]} row
 * @property {number} cards_left
 * @property {boolean} dealer_has_card
 * @property {number} stumps
 * @property {number} stumps_needed
 * @property {number} [guesser]
 * @property {string} [first_guess]
 * @property {string} [hint]
 * @property {string} [last_card]
 */

/** @param {State} state @param {import("../api/session.js").Session} session @returns {import("./drawing.js").Drawing} */
export function drawFuckTheDealer(state, { table }) {
  const row = state.row.map(({ rank, cards }) =>
    h(
      "div.rank",
      { key: rank },
      cards.length
        ? cards.map((code) => card(code, code === state.last_card ? "latest" : undefined))
        : gap(rank),
    ),
  );
  const stumps = Array.from({ length: state.stumps_needed }, (_, at) =>
    h("i.stump", { class: at < state.stumps && "won" }),
  );
  return {
    centre: [
      h(
        "div.spots",
        {},
        spot("Deck", pack(state.cards_left)),
        spot("Last card", state.last_card ? card(state.last_card) : gap()),
        spot(`Stumps ${state.stumps} of ${state.stumps_needed}`, h("div.stumps", {}, stumps)),
      ),
      h("div.row", { role: "group", "aria-label": "The row" }, row),
    ],
    places: state.players.map((seat) => ({
      seat,
      down: seat === table.dealer && state.dealer_has_card ? 1 : 0,
      up: seat === table.dealer && !state.dealer_has_card && gap(),
      note:
        seat === state.guesser &&
        (state.hint ? h("b.hint", {}, `It is ${state.hint} than ${state.first_guess}`) : "Guessing"),
    })),
  };
}
