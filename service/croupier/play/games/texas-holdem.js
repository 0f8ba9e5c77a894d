import { card, gap } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { stakes } from "./drawing.js";
import { bettingHelp, drawPots, pokerPlace } from "./poker.js";

/** @import { Player, Pot } from "./poker.js" */
/** @typedef {{players: Player[], board: string[], pots: Pot[]}} State */
/** @typedef {{small_blind: number, big_blind: number}} Rules */

const BOARD = 5;

/** @type {import("./drawing.js").Artist} */
export const texasHoldem = {
  draw,
  help: (rules) => [
    tr("You have two cards of your own, and everyone shares the five in the middle."),
    bettingHelp(),
    blinds(rules),
  ],
};

/** @param {Rules} rules */
const blinds = (rules) =>
  tr("The blinds are {small} and {big}.", { small: rules.small_blind, big: rules.big_blind });

/** @param {State} state @param {import("../api/session.js").Session} session @param {Rules} rules @returns {import("./drawing.js").Drawing} */
function draw(state, session, rules) {
  const board = Array.from({ length: BOARD }, (_, at) => (state.board[at] ? card(state.board[at]) : gap()));
  return {
    centre: [
      h("div.board", { role: "group", "aria-label": tr("Shared cards") }, board),
      drawPots(state, session),
      !state.board.length && stakes(blinds(rules)),
    ],
    places: state.players.map((player) => pokerPlace(player, state.pots, session)),
  };
}
