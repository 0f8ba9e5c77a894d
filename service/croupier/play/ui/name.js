import { h } from "./dom.js";

/** In other scripts, letters join or combine, so a name cannot be cut in two. */
const SEPARATE_LETTERS = /^[\p{Script=Latin}\p{Script=Greek}\p{Script=Cyrillic}\d .'’-]{6,}$/u;

/** A name for a narrow box. It loses its middle, since two that begin alike seldom end alike. @param {string} label */
export const shortName = (label) =>
  SEPARATE_LETTERS.test(label)
    ? h("bdi.name.cut", {}, h("span", {}, label.slice(0, -2)), h("span", {}, label.slice(-2)))
    : h("bdi.name", {}, label);
