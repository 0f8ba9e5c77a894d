import { h, svg } from "../ui/dom.js";
import { figure } from "../ui/texts.js";

/** A seat's drinks, beside a tankard. @param {number} amount @param {string} unit */
export const tankard = (amount, unit) =>
  h(
    "span.tankard",
    { role: "img", "aria-label": `${unit}: ${amount}` },
    svg(
      "svg",
      { viewBox: "0 0 20 20" },
      svg("path", {
        d: "M14 8H18V15H14",
        fill: "none",
        stroke: "#d5ddd8",
        "stroke-width": 1.8,
        "stroke-linejoin": "round",
      }),
      svg("rect", { x: 3, y: 5, width: 11, height: 14, rx: 1.5, fill: "#e5a82e" }),
      svg("path", {
        d: "M3 7A2.6 2.6 0 0 1 5 2.4A3.6 3.6 0 0 1 11.5 2.4A2.6 2.6 0 0 1 14 7Z",
        fill: "#fffdf6",
      }),
    ),
    h("b", {}, figure(amount)),
  );
