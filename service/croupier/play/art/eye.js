import { svg } from "../ui/dom.js";

export const eye = () =>
  svg(
    "svg",
    { class: "eye", viewBox: "0 0 20 14", "aria-hidden": "true" },
    svg("path", {
      d: "M1 7Q10-3 19 7Q10 17 1 7Z",
      fill: "none",
      stroke: "currentColor",
      "stroke-width": 1.8,
    }),
    svg("circle", { cx: 10, cy: 7, r: 2.8, fill: "currentColor" }),
  );
