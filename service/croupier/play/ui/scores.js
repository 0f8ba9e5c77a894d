// A seat has drinks, chips and points, and a game keeps only some of them.

import { tr } from "./texts.js";
import { unitOf } from "./words.js";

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
