import { card, cardBacks, gap, pack } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { unitOf } from "../ui/words.js";
import { roleName, spot, spread, stakes } from "./drawing.js";

/** @import { Session } from "../api/session.js" */

/**
 * @typedef {{seat: number, cards: string[]}} Holding
 * @typedef {{rider: number, cards: string[], face_down: number, draw_offs: {draws: Holding[]}[]}} Bus
 *
 * @typedef {object} State
 * @property {Holding[]} hands
 * @property {number} cards_left
 * @property {{seat: number, drinks?: number, cards?: string[]}[]} debts
 * @property {{pile: string, face_down: number, turned: string[]}[]} piles
 * @property {string[]} discards
 * @property {{seat: number, topic: string, prompt: string, stake: number}} [question]
 * @property {string} [next_pile]
 * @property {string} [last_flip]
 * @property {Bus} [bus]
 */

const COMPARISONS = ["higher_or_lower", "between_or_outside"];

/** @type {import("./drawing.js").Artist} */
export const goodBadUgly = {
  draw,
  help: (rules) => [
    tr(
      "Answer four questions about your next card. If you are wrong you drink the stake, and if you are right you give it out.",
    ),
    tr(
      "Then three piles are turned. If you hold the same rank, the Good lets you give a drink, the Bad makes you drink, and the Ugly makes you pass the card on.",
    ),
    tr(
      "Whoever has most cards rides the bus, guessing higher or lower to its end. A miss costs drinks and starts it again.",
    ),
    ties(rules),
  ],
};

/** @param {{ties: string}} rules */
const ties = (rules) => (rules.ties === "double" ? tr("Ties lose double.") : tr("Ties lose."));

/** @param {State} state @param {Session} session @param {{ties: string}} rules @returns {import("./drawing.js").Drawing} */
function draw(state, { table }, rules) {
  const { question, bus, discards } = state;
  const discarded = bus && discards.length > 0 && spot(tr("Discards"), card(discards[discards.length - 1]));
  const onlyDeals = table.dealer !== undefined && [
    { seat: table.dealer, note: h("span", {}, tr("Does not drink")) },
  ];
  return {
    centre: [
      bus && drawBus(bus),
      h("div.spots", {}, state.piles.length ? drawPiles(state) : pack(state.cards_left), discarded),
      question &&
        stakes([
          h("b", {}, question.prompt),
          tr("{unit} at stake: {count}.", { unit: unitOf(table.settings), count: question.stake }),
          COMPARISONS.includes(question.topic) && [" ", ties(rules)],
        ]),
    ],
    places: [...state.hands.map((hand) => place(state, hand)), ...(onlyDeals || [])],
  };
}

/** @param {State} state @param {Holding} hand */
function place({ debts, bus }, { seat, cards }) {
  if (bus) {
    const drawn = bus.draw_offs
      .flatMap(({ draws }) => draws)
      .filter((draw) => draw.seat === seat)
      .flatMap((draw) => draw.cards);
    const note = seat === bus.rider ? h("b.hint", {}, tr("On the bus")) : undefined;
    return { seat, up: drawn.map((code) => card(code)), note };
  }
  const debt = debts.find((it) => it.seat === seat);
  return {
    seat,
    up: cards.map((code) => card(code, debt?.cards?.includes(code) ? "owed" : undefined)),
    note:
      debt &&
      h("b.hint", {}, debt.cards ? tr("Must pass") : tr("Gives {count}", { count: debt.drinks ?? 0 })),
  };
}

/** @param {State} state */
function drawPiles({ piles, next_pile, last_flip }) {
  return piles.map(({ pile, face_down, turned }) => {
    const top = turned.slice(-3).map((code) => card(code, code === last_flip ? "latest" : undefined));
    const look = `pile ${pile}${pile === next_pile ? " next" : ""}`;
    const effect = { good: tr("give a drink"), bad: tr("drink"), ugly: tr("pass the card") }[pile];
    return spot(roleName(pile), [pack(face_down), spread(top.length ? top : gap())], look, effect);
  });
}

/** @param {Bus} bus */
function drawBus({ cards, face_down }) {
  const up = cards.map((code, at) => card(code, at === cards.length - 1 ? "latest" : undefined));
  return h(
    "div.bus",
    { role: "group", "aria-label": tr("The bus") },
    h("div.windows", {}, up, cardBacks(face_down)),
  );
}
