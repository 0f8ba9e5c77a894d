import { card, gap, pack } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { spot, stakes } from "./drawing.js";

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
 *
 * @typedef {{first_guess_drinks?: number, second_guess_drinks?: number}} Rules
 */

/** @type {import("./drawing.js").Artist} */
export const fuckTheDealer = {
  draw,
  help: (rules) => [
    tr(
      "Guess the rank of the dealer’s card. After a wrong guess you are told higher or lower, and guess once more.",
    ),
    dealersDrinks(rules),
    tr(
      "Two wrong guesses are a stump, and you drink the difference. With enough stumps the dealer passes the deck on.",
    ),
  ],
};

/** @param {Rules} rules */
function dealersDrinks(rules) {
  const first = rules.first_guess_drinks ?? tr("twice the card");
  const second = rules.second_guess_drinks ?? tr("the card’s value");
  return tr("The dealer drinks {first} for a right first guess, and {second} for a second.", {
    first,
    second,
  });
}

/** The row is in order, so the hint points along it. @param {State} state */
function ruledOutBy({ row, hint, first_guess }) {
  if (!hint) return [];
  const ranks = row.map((it) => it.rank);
  const at = ranks.indexOf(first_guess ?? "");
  return hint === "higher" ? ranks.slice(0, at + 1) : ranks.slice(at);
}

/** @param {State} state */
const hintOf = ({ hint, first_guess: rank = "" }) =>
  hint === "higher" ? tr("Higher than {rank}", { rank }) : tr("Lower than {rank}", { rank });

/** @param {State} state @param {import("../api/session.js").Session} session @param {Rules} rules @returns {import("./drawing.js").Drawing} */
function draw(state, { table }, rules) {
  const ruledOut = ruledOutBy(state);
  const row = state.row.map(({ rank, cards }) =>
    h(
      "div.rank",
      { key: rank, class: ruledOut.includes(rank) && "ruled-out" },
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
        pack(state.cards_left),
        spot(
          tr("Stumps {count} of {needed}", { count: state.stumps, needed: state.stumps_needed }),
          h("div.stumps", {}, stumps),
        ),
      ),
      stakes(state.hint ? h("span.hint.loud", {}, hintOf(state)) : dealersDrinks(rules)),
      h("div.row", { role: "group", "aria-label": tr("The row") }, row),
    ],
    places: state.players.map((seat) => ({
      seat,
      down: seat === table.dealer && state.dealer_has_card ? 1 : 0,
      note: seat === state.guesser && h("span", {}, tr("Guessing")),
    })),
    ruledOut,
    bare: true,
    holder: table.dealer,
  };
}
