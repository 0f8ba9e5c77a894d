// The latest events, newest first. Their texts are shown and never parsed.

import { h } from "../ui/dom.js";

/** @param {import("../api/session.js").Session} session */
export function log({ events }) {
  const lines = events.map((event) => h("li", { key: event.seq, "data-type": event.type }, event.text));
  return h(
    "section.panel.log",
    { "aria-label": "Log" },
    h("h2", {}, "Log"),
    h(
      "div.lines",
      { role: "log", tabindex: 0, "aria-label": "Events, newest first" },
      h("ol", {}, lines.reverse()),
    ),
  );
}
