// Playing cards in SVG. Each face is drawn once into #sprites, and referred to from then on.

import { byId, h, svg } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { inWords } from "../ui/words.js";
import { courtHalf, isCourt } from "./courts.js";
import { inkOf, pip } from "./suits.js";

/** @import { Face } from "../client/index.js" */

const TURNED = "rotate(180 50 70)";

/** The heights of the pips in the two side columns, and in the middle one. @type {Record<string, number[][]>} */
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[28, 56, 84, 112], [70]],
  10: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};

/** @param {unknown} text @returns {text is string} */
export const isCard = (text) => typeof text === "string" && /^([2-9AJQK]|10)[CDHS]$/.test(text);

/** @param {string} code */
export const rankOf = (code) => code.slice(0, -1);

/** For where only text can go. @param {string} code */
export const cardAsText = (code) => rankOf(code) + "♣♦♥♠"["CDHS".indexOf(code.slice(-1))];

/** @param {string} code Such as "10D". @param {string} [mark] A class. @param {typeof face} [draw] */
export function card(code, mark, draw = face) {
  if (!isCard(code)) return gap(code);
  const [rank, suit] = [rankOf(code), code.slice(-1)];
  const name = cardName(code);
  const label = mark === "wild" ? tr("{card}, wild", { card: name }) : name;
  const props = { key: code, class: mark, role: "img", "aria-label": label, "data-card": code };
  return h(
    "span.card",
    props,
    sprite(`${draw.name}-${code}`, () => draw(rank, suit)),
  );
}

/** What a joker, or a card of the game's own, says. @param {string} code @param {Face[]} faces */
export const faceText = (code, faces) =>
  faces.find((it) => it.card === code)?.text ?? (code === "JOKER" ? tr("Joker") : inWords(code));

/** A card that need not be one of the 52. @param {string} code @param {Face[]} faces @param {string} [mark] @param {typeof face} [draw] */
export const anyCard = (code, faces, mark, draw) =>
  isCard(code)
    ? card(code, mark, draw)
    : h("span.card.worded", { key: code, "data-card": code }, faceText(code, faces));

/** Just the rank and the suit, large enough to read on a small button. @param {string} code */
export function cornerOf(code) {
  const suit = code.slice(-1);
  const rank = svg("text", { class: "index", x: 20, y: 26, fill: inkOf(suit) }, rankOf(code));
  return svg("svg", { viewBox: "0 0 40 54" }, rank, pip(suit, 20, 41, 22));
}

/** @param {string} code */
function cardName(code) {
  const [sign, suit] = [rankOf(code), code.slice(-1)];
  const rank = { A: tr("ace"), J: tr("jack"), Q: tr("queen"), K: tr("king") }[sign] ?? sign;
  return (
    {
      C: tr("{rank} of clubs", { rank }),
      D: tr("{rank} of diamonds", { rank }),
      H: tr("{rank} of hearts", { rank }),
      S: tr("{rank} of spades", { rank }),
    }[suit] ?? rank
  );
}

export const cardBack = () =>
  h("span.card.back", { role: "img", "aria-label": tr("face-down card") }, sprite("back", back));

/** @param {number} count */
export const cardBacks = (count) => Array.from({ length: count }, cardBack);

/** A place marked on the cloth. @param {string} [label] */
export const gap = (label) => h("span.gap", {}, label);

/** A face-down pile and its size. @param {number} count */
export const pack = (count) =>
  h(
    "span.pack",
    { class: count > 1 && "thick", role: "img", "aria-label": tr("Face down: {count}", { count }) },
    count ? [cardBack(), h("span.count", {}, count)] : gap(),
  );

/** @param {string} name @param {() => import("../ui/dom.js").Child} draw */
function sprite(name, draw) {
  const id = `card-${name}`;
  if (!byId(id)) byId("sprites").append(svg("g", { id }, draw()));
  return svg("svg", { viewBox: "0 0 100 140" }, svg("use", { href: `#${id}` }));
}

/** @param {string} rank @param {string} suit @returns {import("../ui/dom.js").Child} */
function face(rank, suit) {
  const squeeze = rank === "10" && { textLength: 23, lengthAdjust: "spacingAndGlyphs" };
  const half = () => [
    svg("text", { class: "index", x: 14.5, y: 29, fill: inkOf(suit), ...squeeze }, rank),
    pip(suit, 14.5, 43, 16),
    isCourt(rank) && courtHalf(rank, suit),
  ];
  return [half(), svg("g", { transform: TURNED }, half()), pips(rank, suit)];
}

/** For a card of which only a corner may show: that has a large rank and suit, and nothing else. @type {typeof face} */
export function boldFace(rank, suit) {
  const squeeze = rank === "10" && { textLength: 34, lengthAdjust: "spacingAndGlyphs" };
  return [
    svg("text", { class: "index bold", x: 22, y: 38, fill: inkOf(suit), ...squeeze }, rank),
    pip(suit, 22, 55, 24),
    pip(suit, 58, 104, 46),
  ];
}

/** @param {string} rank @param {string} suit */
function pips(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 46);
  const [sides, middle] = PIPS[rank] ?? [[], []];
  const size = [24, 19, 19, 18, 16][sides.length];
  /** @param {number} x @param {number[]} heights */
  const column = (x, heights) => heights.map((y) => pip(suit, x, y, size, y > 70));
  return [column(37, sides), column(50, middle), column(63, sides)];
}

function back() {
  const lattice = svg(
    "pattern",
    { id: "lattice", width: 10, height: 10, patternUnits: "userSpaceOnUse" },
    svg("path", { d: "M0 0H10V10H0Z", fill: "#8f1d2c" }),
    svg("path", { d: "M5 0L10 5 5 10 0 5Z", fill: "none", stroke: "#d9818a", "stroke-width": 0.8 }),
  );
  return [
    svg("defs", {}, lattice),
    svg("rect", { x: 6, y: 6, width: 88, height: 128, rx: 5, fill: "url(#lattice)" }),
    svg("ellipse", { cx: 50, cy: 70, rx: 19, ry: 25, fill: "#741522", stroke: "#e9c46a", "stroke-width": 2 }),
    svg("path", { d: "M50 53L54 66 63 70 54 74 50 87 46 74 37 70 46 66Z", fill: "#e9c46a" }),
  ];
}
