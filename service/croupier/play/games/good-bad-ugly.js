import { card, cardBacks, gap, pack } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { capital } from "../ui/words.js";
import { spot, spread } from "./drawing.js";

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
 * @property {{seat: number, prompt: string, stake: number}} [question]
 * @property {string} [next_pile]
 * @property {string} [last_flip]
 * @property {Bus} [bus]
 */

/** @param {State} state @param {Session} session @returns {import("./drawing.js").Drawing} */
export function drawGoodBadUgly(state, session) {
  const { question, bus, discards } = state;
  const discarded = discards.length > 0 && spot("Discards", card(discards[discards.length - 1]));
  const deck = spot(bus ? "Stock" : "Deck", pack(state.cards_left));
  return {
    centre: [
      bus && drawBus(bus),
      h("div.spots", {}, state.piles.length ? drawPiles(state) : deck, discarded),
      question &&
        h(
          "p.question",
          {},
          question.prompt,
          h("small", {}, `${capital(session.table.settings.unit)} at stake: ${question.stake}`),
        ),
    ],
    places: state.hands.map((hand) => place(state, hand)),
  };
}

/** @param {State} state @param {Holding} hand */
function place({ debts, bus }, { seat, cards }) {
  if (bus) {
    const drawn = bus.draw_offs
      .flatMap(({ draws }) => draws)
      .filter((draw) => draw.seat === seat)
      .flatMap((draw) => draw.cards);
    const note = seat === bus.rider ? h("b.hint", {}, "On the bus") : drawn.length > 0 && "Drew for the bus";
    return { seat, up: drawn.map((code) => card(code)), note };
  }
  const debt = debts.find((it) => it.seat === seat);
  return {
    seat,
    up: cards.map((code) => card(code, debt?.cards?.includes(code) ? "owed" : undefined)),
    note: debt && h("b.hint", {}, debt.cards ? "Must pass" : `Has ${debt.drinks} to give`),
  };
}

/** @param {State} state */
function drawPiles({ piles, next_pile, last_flip }) {
  return piles.map(({ pile, face_down, turned }) => {
    const top = turned.slice(-3).map((code) => card(code, code === last_flip ? "latest" : undefined));
    const look = `pile ${pile}${pile === next_pile ? " next" : ""}`;
    return spot(`The ${capital(pile)}`, [pack(face_down), spread(top.length ? top : gap())], look);
  });
}

/** @param {Bus} bus */
function drawBus({ cards, face_down }) {
  const up = cards.map((code, at) => card(code, at === cards.length - 1 ? "latest" : undefined));
  return h(
    "div.bus",
    { role: "group", "aria-label": "The bus" },
    h("div.windows", {}, up, cardBacks(face_down)),
  );
}
