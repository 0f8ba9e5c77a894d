import { h, svg } from "../ui/dom.js";
import { figure } from "../ui/texts.js";

/** @type {[number, string][]} */
const COLOURS = [
  [500, "#7b4bb3"],
  [100, "#4a4f5c"],
  [25, "#2f9e5f"],
  [5, "#cf3140"],
  [1, "#3b74c9"],
];
const TALLEST = 6;

/** An amount, beside stacks of chips that suggest it. @param {number} amount */
export function chips(amount) {
  let rest = amount;
  const stacks = COLOURS.flatMap(([value, colour]) => {
    const count = Math.floor(rest / value);
    rest %= value;
    return count ? [stack(Math.min(count, TALLEST), colour)] : [];
  });
  return h("span.chips", {}, stacks.slice(0, 3), h("b", {}, figure(amount)));
}

/** @param {number} count @param {string} fill */
function stack(count, fill) {
  const discs = Array.from({ length: count }, (_, level) =>
    svg(
      "g",
      { transform: `translate(12 ${20 - level * 3.2 + (count - 1) * 0.8})` },
      svg("path", { d: "M-11 0V3A11 6 0 0 0 11 3V0Z", fill, stroke: "#0009", "stroke-width": 0.7 }),
      svg("path", { d: "M-7 4.6V7.6M0 6V9M7 4.6V7.6", stroke: "#fff", "stroke-width": 2.4 }),
      svg("ellipse", { rx: 11, ry: 6, fill, stroke: "#0007", "stroke-width": 0.5 }),
      svg("ellipse", {
        rx: 8.5,
        ry: 4.4,
        fill: "none",
        stroke: "#fff",
        "stroke-width": 1.4,
        "stroke-dasharray": "3 2.2",
      }),
    ),
  );
  return svg("svg", { viewBox: "0 0 24 34", "aria-hidden": "true" }, discs);
}
