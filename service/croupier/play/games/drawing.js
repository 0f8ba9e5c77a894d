// What a game's module returns. It draws the public state, and decides nothing.

import { h } from "../ui/dom.js";

/**
 * @typedef {import("../ui/dom.js").Child} Child
 *
 * @typedef {object} Place What lies in front of one seat.
 * @property {number} seat
 * @property {number} [down] How many cards only that seat may see.
 * @property {Child} [up]
 * @property {Child} [note]
 * @property {boolean} [out]
 * @property {boolean} [won]
 *
 * @typedef {object} Drawing
 * @property {Child} centre
 * @property {Place[]} places
 * @property {boolean} [forChips] Whether seats show their chips instead of their drinks.
 * @property {(card: string) => string | undefined} [mark] How to mark a private card.
 */

/** Something on the cloth, with its name printed under it. @param {string} name @param {Child} content @param {string | false} [look] */
export const spot = (name, content, look) =>
  h("figure.spot", { class: look }, h("div.things", {}, content), h("figcaption", {}, name));

/** Cards that overlap. @param {Child} cards */
export const spread = (cards) => h("div.spread", {}, cards);
