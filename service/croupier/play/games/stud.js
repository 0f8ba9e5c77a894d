import { card, cardBack, pack, rankOf } from "../art/cards.js";
import { chips } from "../art/chips.js";
import { h } from "../ui/dom.js";
import { capital, figure, inWords, listed } from "../ui/words.js";
import { spot, spread } from "./drawing.js";

/** @import { Session } from "../api/session.js" */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string[]} up
 * @property {number} face_down
 * @property {number} bet
 * @property {boolean} all_in
 * @property {string} [out]
 * @property {string[]} [killed_by]
 * @property {string[]} [shown]
 * @property {{name: string, best_five: {card: string}[]}} [hand]
 *
 * @typedef {{amount: number, contenders: number[], winners?: {seat: number, amount: number}[]}} Pot
 *
 * @typedef {object} State
 * @property {Player[]} players
 * @property {{role: string, card?: string}[]} table_cards
 * @property {Pot[]} pots
 * @property {number} cards_left
 * @property {string[]} discards
 * @property {string} [wild_rank]
 */

/** @param {State} state @param {Session} session @returns {import("./drawing.js").Drawing} */
export function drawStud(state, session) {
  /** @param {string} code */
  const mark = (code) => (rankOf(code) === state.wild_rank ? "wild" : undefined);
  const tableCards = state.table_cards.map((it) =>
    spot(`The ${capital(it.role)}`, it.card ? card(it.card) : cardBack(), it.role),
  );
  return {
    centre: [
      h(
        "div.spots",
        {},
        spot("Deck", pack(state.cards_left), "aside"),
        tableCards,
        state.discards.length > 0 &&
          spot("Discards", spread(state.discards.map((code) => card(code))), "aside"),
      ),
      h(
        "div.pots",
        {},
        state.pots.map((pot, index) => drawPot(pot, index, session)),
      ),
    ],
    places: state.players.map((player) => place(player, state.pots, mark)),
    forChips: true,
    mark,
  };
}

/** @param {Pot} pot @param {number} index @param {Session} session */
function drawPot({ amount, contenders, winners }, index, session) {
  const seats = winners?.map((share) => share.seat) ?? contenders;
  const names = listed(seats.map((seat) => session.nameOf(seat)));
  return h(
    "div.pot",
    {},
    h("small", {}, index ? "Side pot" : "Pot"),
    chips(amount),
    (winners || index > 0) && h("span", {}, `${winners ? "to" : "for"} ${names}`),
  );
}

/** @param {Player} player @param {Pot[]} pots @param {(code: string) => string | undefined} mark */
function place(player, pots, mark) {
  const { seat, hand, out } = player;
  const shares = pots.flatMap((pot) => pot.winners ?? []).filter((share) => share.seat === seat);
  const won = shares.reduce((sum, share) => sum + share.amount, 0);
  const cards = new Set([...(player.shown ?? []), ...player.up, ...(player.killed_by ?? [])]);
  /** @param {string} code */
  const unused = (code) => hand && !hand.best_five.some((it) => it.card === code);
  return {
    seat,
    down: player.face_down,
    up: [...cards].map((code) => card(code, unused(code) ? "unused" : mark(code))),
    note: [
      player.bet > 0 && chips(player.bet),
      player.all_in && h("b.hint", {}, "All in"),
      out && h("span", {}, inWords(out)),
      hand && h("span", {}, capital(hand.name)),
      won > 0 && h("b.hint", {}, `Wins ${figure(won)}`),
    ],
    out: Boolean(out),
    won: won > 0,
  };
}
