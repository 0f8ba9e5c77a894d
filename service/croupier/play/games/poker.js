// What stud and hold'em draw alike: pots, bets and shown hands.

import { card } from "../art/cards.js";
import { chips } from "../art/chips.js";
import { h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { capital, listed, signed } from "../ui/words.js";

/** @import { Session } from "../api/session.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {number} face_down
 * @property {number} bet
 * @property {boolean} all_in
 * @property {string} [out]
 * @property {string[]} [shown]
 * @property {{name: string, best_five: {card: string}[]}} [hand]
 *
 * @typedef {{amount: number, contenders: number[], winners?: {seat: number, amount: number}[]}} Pot
 */

export const bettingHelp = () =>
  tr(
    "On your turn, check or call to stay in, bet or raise to make the others pay, or fold. The best five cards win the pot.",
  );

/** @param {{pots: Pot[], players: Player[]}} state @param {Session} session */
export function drawPots({ pots, players }, session) {
  const bets = players.reduce((sum, it) => sum + it.bet, 0);
  const total = pots.reduce((sum, it) => sum + it.amount, bets);
  const parts = pots.length > 1 ? pots : [];
  return h(
    "div.pots",
    {},
    h("div.pot.total", {}, h("small", {}, bets ? tr("Pot, with bets") : tr("Pot")), chips(total)),
    parts.map(({ amount, contenders, winners }, at) => {
      const seats = winners?.map((share) => share.seat) ?? contenders;
      const title = listed(seats.map((seat) => session.nameOf(seat)));
      return h(
        "div.pot.part",
        { title },
        at ? tr("Side pot {amount}", { amount }) : tr("Main pot {amount}", { amount }),
      );
    }),
  );
}

/**
 * @param {Player} player @param {Pot[]} pots @param {Session} session
 * @param {{up?: string[], note?: Child, mark?: (code: string) => string | undefined}} [more]
 * @returns {import("./drawing.js").Place}
 */
export function pokerPlace(player, pots, session, { up = [], note, mark } = {}) {
  const { seat, hand, out } = player;
  const shares = pots.flatMap((pot) => pot.winners ?? []).filter((share) => share.seat === seat);
  const won = shares.reduce((sum, share) => sum + share.amount, 0);
  const results = session.roundEvents.findLast((it) => it.round_ended)?.round_ended?.results;
  const net = results?.find((it) => it.seat === seat)?.chips;
  const takings = [
    tr("Takes {won}", { won }),
    net !== undefined && h("span.net", {}, ", ", tr("net {net}", { net: signed(net) })),
  ];
  /** @param {string} code */
  const unused = (code) => hand && !hand.best_five.some((it) => it.card === code);
  const why = { folded: tr("Folded"), killed: tr("Killed") }[out ?? ""];
  return {
    seat,
    down: player.face_down,
    up: [...new Set([...(player.shown ?? []), ...up])].map((code) =>
      card(code, unused(code) ? "unused" : mark?.(code)),
    ),
    note: [
      player.bet > 0 && chips(player.bet),
      player.all_in && h("b.hint", {}, tr("All in")),
      won > 0 && h("b.hint.takings", {}, takings),
      why ? h("span", {}, why) : !hand && note,
      hand && h("span", {}, capital(hand.name)),
    ],
    out: Boolean(out),
    won: won > 0,
  };
}
