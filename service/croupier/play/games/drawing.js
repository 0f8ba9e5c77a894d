// What a game's module returns. It draws the public state, and decides nothing.

import { h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";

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
 * @property {boolean} [bare] Whether the seats need no room for cards.
 * @property {number} [holder] The seat whose private cards are drawn in the middle instead.
 * @property {string} [alarm] What everyone must react to, in place of whose turn it is.
 * @property {string[]} [ruledOut] Choices that cannot be right.
 * @property {boolean} [fromPlaces] Whether it is drawn from `places`, where a hand may be of any size.
 * @property {(card: string) => string | undefined} [mark] How to mark a private card.
 *
 * @typedef {object} Artist A game's module.
 * @property {(state: any, session: import("../api/session.js").Session, rules: any) => Drawing} draw
 * @property {(rules: any, state: any, summary: string) => (string | false)[]} help How to play, by these rules.
 */

/** Something on the cloth, with its name printed under it. @param {string} name @param {Child} content @param {string | false} [look] @param {string} [effect] */
export const spot = (name, content, look, effect) =>
  h(
    "figure.spot",
    { class: look },
    h("div.things", {}, content),
    h("figcaption", {}, name),
    effect && h("small", {}, effect),
  );

/** Cards that overlap. @param {Child} cards */
export const spread = (cards) => h("div.spread", {}, cards);

/** What is at stake, printed on the cloth. @param {Child} text */
export const stakes = (text) => h("p.stakes", {}, text);

/** Both games of that name have a Good, a Bad and an Ugly. @param {string} role */
export const roleName = (role) =>
  ({ good: tr("The Good"), bad: tr("The Bad"), ugly: tr("The Ugly") })[role] ?? role;
