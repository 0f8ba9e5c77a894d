// A seat has drinks, chips and points, and a game keeps only some of them.

import { figure, tr } from "./texts.js";
import { signed, unitOf } from "./words.js";

/** @typedef {"drinks" | "chips" | "points"} Score */

/**
 * Those to show, each with its name. One that is newer than this page is left out.
 * @param {{scores: string[], settings: {unit: string}}} table @returns {[Score, string][]}
 */
export function keptScores({ scores, settings }) {
  /** @type {[Score, string][]} */
  const all = [
    ["drinks", unitOf(settings)],
    ["chips", tr("Chips")],
    ["points", tr("Points")],
  ];
  return all.filter(([score]) => scores.includes(score));
}

/**
 * The columns of a line in the ledger. Chips alone do not say who is winning, since they can be bought.
 * @param {{scores: string[], settings: {unit: string}}} table
 * @returns {{score: string, name: string, of: (seat: import("../client/index.js").Seat) => string}[]}
 */
export function ledgerColumns(table) {
  return keptScores(table).flatMap(([score, name]) => {
    /** @type {ReturnType<typeof ledgerColumns>[0]} */
    const own = { score, name, of: (seat) => figure(seat[score]) };
    if (score !== "chips") return own;
    return [
      { score: "bought", name: tr("Bought"), of: (seat) => figure(seat.bought) },
      own,
      { score: "net", name: tr("Net"), of: (seat) => (seat.net ? signed(seat.net) : figure(0)) },
    ];
  });
}
