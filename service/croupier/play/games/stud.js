import { card, cardBack, rankOf } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { roleName, spot } from "./drawing.js";
import { bettingHelp, drawPots, pokerPlace } from "./poker.js";

/** @import { Session } from "../api/session.js" */
/** @import { Player, Pot } from "./poker.js" */

/**
 * @typedef {object} State
 * @property {(Player & {up: string[], killed_by?: string[]})[]} players
 * @property {{role: string, card?: string}[]} table_cards
 * @property {Pot[]} pots
 * @property {string} [wild_rank]
 */

/** @type {import("./drawing.js").Artist} */
export const stud = {
  draw,
  help: (rules) => [
    tr("You get up to seven cards. Everyone sees those that lie face up, and only you see the rest."),
    bettingHelp(),
    rules.table_cards && tr("The Good makes its rank wild. The Bad takes its rank out of every hand."),
    rules.table_cards &&
      (rules.ugly_kills === "up_cards"
        ? tr("The Ugly puts out anyone who shows its rank.")
        : tr("The Ugly puts out anyone who holds its rank.")),
  ],
};

/** @param {State} state @param {Session} session @returns {import("./drawing.js").Drawing} */
function draw(state, session) {
  /** @param {string} code */
  const mark = (code) => (rankOf(code) === state.wild_rank ? "wild" : undefined);
  /** @type {Record<string, string>} */
  const effects = { good: tr("is wild"), bad: tr("is discarded"), ugly: tr("puts you out") };
  const tableCards = state.table_cards.map(({ role, card: code }) =>
    spot(roleName(role), code ? card(code) : cardBack(), role, effects[role]),
  );
  return {
    centre: [h("div.spots", {}, tableCards), drawPots(state, session)],
    places: state.players.map((player) => {
      const up = [...player.up, ...(player.killed_by ?? [])];
      return pokerPlace(player, state.pots, session, { up, mark, note: lostToTheBad(session, player.seat) });
    }),
    mark,
  };
}

/** @param {Session} session @param {number} seat */
function lostToTheBad({ roundEvents }, seat) {
  const lost = roundEvents.flatMap(({ cards_moved: moved }) =>
    moved?.from_seat === seat && moved.to_place === "discards" ? moved.cards : [],
  );
  return lost.length > 0 && h("b.hint.lost", {}, tr("Lost {cards}", { cards: lost.map(rankOf).join(" ") }));
}
