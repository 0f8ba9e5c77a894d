import { svg } from "../ui/dom.js";

/** Each outline fills a 20 by 20 box around the origin. @type {Record<string, {name: string, red: boolean, outline: string}>} */
export const SUITS = {
  C: {
    name: "clubs",
    red: false,
    outline:
      "M-2.6-1.6A4.6 4.6 0 1 1 2.6-1.6A4.6 4.6 0 1 1 1 4.2Q1.3 8 3.6 10H-3.6Q-1.3 8-1 4.2A4.6 4.6 0 1 1-2.6-1.6Z",
  },
  D: { name: "diamonds", red: true, outline: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z" },
  H: {
    name: "hearts",
    red: true,
    outline: "M0 9.5C-3 5-9.5 1-9.5-4.2A4.85 4.85 0 0 1 0-5.4A4.85 4.85 0 0 1 9.5-4.2C9.5 1 3 5 0 9.5Z",
  },
  S: {
    name: "spades",
    red: false,
    outline:
      "M0-10C3-5.5 9-2.5 9 2.4A4.3 4.3 0 0 1 1 4.6Q1.3 8 3.6 10H-3.6Q-1.3 8-1 4.6A4.3 4.3 0 0 1-9 2.4C-9-2.5-3-5.5 0-10Z",
  },
};

/** @param {string} suit */
export const inkOf = (suit) => (SUITS[suit].red ? "#c4202f" : "#1a1c22");

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
export function pip(suit, x, y, size, upsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${(upsideDown ? -size : size) / 20})`;
  return svg("path", { d: SUITS[suit].outline, fill: inkOf(suit), transform });
}

/** The sign for a word such as "hearts", if it names a suit. @param {string} word */
export function suitSign(word) {
  const suit = Object.keys(SUITS).find((letter) => SUITS[letter].name === word);
  return (
    suit && svg("svg", { class: "sign", viewBox: "0 0 20 20", "aria-hidden": "true" }, pip(suit, 10, 10, 20))
  );
}
