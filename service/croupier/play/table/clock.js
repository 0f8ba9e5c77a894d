// The turn clock. It ticks by itself, without a redraw of the table.

import { server } from "../api/server.js";
import { h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";

/** @import { Session } from "../api/session.js" */

/** @param {number} deadline */
function reading(deadline) {
  const seconds = Math.max(0, Math.ceil((deadline - server.now()) / 1000));
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return { text, urgent: seconds <= 5 };
}

/** @param {Session} session */
export function clock(session) {
  const { table, present, playing, live, layout, alarm } = session;
  // A deadline may also be a bot's pause, which is nobody's concern.
  const onlyBots =
    table.waiting_for.length > 0 &&
    table.waiting_for.every((number) => present.some((it) => it.seat === number && it.bot));
  const matters = !playing || (!alarm && (layout.on_timer || (table.settings.turn_seconds && !onlyBots)));
  if (!table.deadline || !live || !matters) return undefined;
  const deadline = Date.parse(table.deadline);
  const { text, urgent } = reading(deadline);
  return h(
    "span.clock",
    { role: "timer", "aria-label": tr("Time left"), "data-deadline": deadline, class: urgent && "urgent" },
    text,
  );
}

/** @param {Element} root @returns {() => void} What stops it. */
export function startClock(root) {
  const timer = setInterval(() => {
    const face = root.querySelector(".clock");
    if (!face) return;
    const { text, urgent } = reading(Number(face.getAttribute("data-deadline")));
    if (face.textContent !== text) face.textContent = text;
    face.classList.toggle("urgent", urgent);
  }, 250);
  return () => clearInterval(timer);
}
