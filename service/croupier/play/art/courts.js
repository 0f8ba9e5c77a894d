// The jack, queen and king. Each is drawn from the waist up, on the top half of a 100 by 140 card.

import { svg } from "../ui/dom.js";
import { pip, SUITS } from "./suits.js";

const [GOLD, SKIN, WHITE, RED, BLUE, LINE] = [
  "#e5b23c",
  "#fbe3c4",
  "#fffdf6",
  "#c4202f",
  "#27509b",
  "#23242e",
];

/** @param {string} d @param {string} [fill] */
const shape = (d, fill = "none") => svg("path", { d, fill });

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const dot = (cx, cy, r, fill) => svg("circle", { cx, cy, r, fill });

/** What lies behind the face, and what lies over it. @type {Record<string, (robe: string, trim: string) => Node[][]>} */
const FIGURES = {
  K: (robe) => [
    [
      shape("M40 27Q35 38 37 46Q41 50 44 45H56Q59 50 63 46Q65 38 60 27Z", WHITE),
      shape("M67.5 52V22L69.5 17 71.5 22V52Z", WHITE),
      shape("M65 46H73V49H65Z", GOLD),
    ],
    [
      shape("M42 38Q42 50 50 55Q58 50 58 38Q55 43 50 40.5Q45 43 42 38Z", WHITE),
      shape("M47.5 44H52.5M47 47L48 50M53 47L52 50"),
      shape("M41 20Q50 11 59 20V27H41Z", robe),
      shape("M40 28L37 16 44 22 50 14 56 22 63 16 60 28Z", GOLD),
      dot(50, 24, 1.7, robe),
    ],
  ],
  Q: (robe, trim) => [
    [
      shape("M41 26Q33 38 35 53Q41 55 45 47H55Q59 55 65 53Q67 38 59 26Z", GOLD),
      shape("M69 58V42"),
      dot(69, 39, 3.2, robe),
      dot(69, 39, 1, GOLD),
    ],
    [
      shape("M41.5 34Q41 26 50 26Q59 26 58.5 34Q54 32 50 28Q46 32 41.5 34Z", GOLD),
      shape("M41 27L39 19 45 22 50 16 55 22 61 19 59 27Q50 24 41 27Z", trim),
      [39, 50, 61].map((x) => dot(x, x === 50 ? 16 : 19, 1.6, WHITE)),
      svg("path", { d: "M47.3 42Q50 40.5 52.7 42Q50 44.5 47.3 42Z", fill: RED, stroke: "none" }),
      [44.5, 48, 52, 55.5].map((x) => dot(x, Math.abs(x - 50) < 3 ? 53 : 51, 1.5, WHITE)),
    ].flat(),
  ],
  J: (robe, trim) => [
    [
      shape("M40 27Q37 36 38 43Q41 46 44 43H56Q59 46 62 43Q63 36 60 27Z", "#b26a2b"),
      shape("M69 56V30"),
      shape("M69 20Q74 28 69 34Q64 28 69 20Z", GOLD),
    ],
    [
      shape("M47 22Q38 12 30 17Q35 24 45 25Z", WHITE),
      shape("M40 28Q35 21 48 18.5Q65 17 61 28Z", robe),
      shape("M39.5 26H61V29.5H39.5Z", trim),
      shape("M47.5 42Q50 43.3 52.5 42"),
    ],
  ],
};

/** @param {string} rank */
export const isCourt = (rank) => rank in FIGURES;

/** @param {string} rank @param {string} suit */
export function courtHalf(rank, suit) {
  const [robe, trim] = SUITS[suit].red ? [RED, BLUE] : [BLUE, RED];
  const [behind, over] = FIGURES[rank](robe, trim);
  return svg(
    "g",
    { stroke: LINE, "stroke-width": 0.7, "stroke-linejoin": "round", "stroke-linecap": "round" },
    svg("path", { d: "M27 70V12H73V70", fill: "#f7ecd0" }),
    behind,
    shape("M27 70V57Q34 49 44 47H56Q66 49 73 57V70Z", robe),
    shape("M37 49.5L44 47H56L63 49.5 58 70H42Z", GOLD),
    shape("M42 48H58L54 70H46Z", trim),
    shape("M45 44H55V48Q50 54 45 48Z", SKIN),
    dot(50, 61, 1.5, WHITE),
    dot(50, 66, 1.5, WHITE),
    dot(33.5, 62, 5, WHITE),
    svg("g", { stroke: "none" }, pip(suit, 33.5, 62, 7)),
    shape("M63 58L70 62 63 66", "none"),
    svg("ellipse", { cx: 50, cy: 36, rx: 8.3, ry: 10, fill: SKIN }),
    dot(46.5, 35, 0.7, LINE),
    dot(53.5, 35, 0.7, LINE),
    shape("M44.5 33Q46.5 32 48 33M52 33Q53.5 32 55.5 33M50 35.5L49 39H50.6"),
    over,
  );
}
