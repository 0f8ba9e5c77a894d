// The latest events, newest first. Their texts are shown and never parsed.

import { h } from "../../ui/dom.js";
import { tr } from "../../ui/texts.js";

/** @param {import("../../api/session.js").Session} session */
export function log({ events }) {
  const lines = events
    .slice(-200)
    .map((event) => h("li", { key: event.seq, class: event.level }, event.text));
  return h(
    "section.panel.log",
    { "aria-label": tr("Log") },
    h("h2", {}, tr("Log")),
    h("div.lines", { role: "log", tabindex: 0, "aria-label": tr("Log") }, h("ol", {}, lines.reverse())),
  );
}
