// Beside the table: whose turn it is, what just happened, and what this browser may do.

import { button, h } from "../ui/dom.js";
import { fitted } from "../ui/fit.js";
import { reporting } from "../ui/notice.js";
import { tr } from "../ui/texts.js";
import { clock } from "./clock.js";
import { headline } from "./headline.js";
import { betweenRounds } from "./moves/between-rounds.js";
import { moves } from "./moves/moves.js";
import { news } from "./news.js";
import { outsider } from "./outsider.js";
import { reminder } from "./reminder.js";

/** @import { Session } from "../api/session.js" */
/** @import { GameList } from "../client/index.js" */

const HURRIED_SECONDS = 30;

/** @param {Session} session @param {GameList} catalog */
export function dock(session, catalog) {
  const { main, asides } = moves(session);
  const props = {
    "aria-label": tr("Moves"),
    "aria-busy": String(session.moving),
    tabindex: -1,
    // A held Enter would play one move after another.
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
  };
  return h(
    "section.dock",
    props,
    // What is not one's own move stays up here, so that a late tap on it meets no other button.
    h(
      "div.turn-line",
      {},
      h("h2", { "aria-live": "polite" }, headline(session)),
      clock(session),
      h("div.asides", {}, asides, hurry(session)),
    ),
    h("div.story", {}, reminder(session), fitted("div.news", { least: 0.6, most: 1 }, news(session))),
    fitted("div.controls", { least: 0.6, most: 1 }, [
      outsider(session),
      session.playing ? main : betweenRounds(session, catalog, main),
    ]),
  );
}

/** @param {Session} session */
function hurry(session) {
  const { settings, waiting_for } = session.table;
  const awaited = session.present.filter((it) => waiting_for.includes(it.seat));
  const isSlow = awaited.some((it) => !it.bot) && !awaited.some((it) => session.isLocal(it.seat));
  const isAway = awaited.some((it) => session.isAway(it.seat));
  if (!session.organises || settings.turn_seconds || !(isSlow || isAway)) return undefined;
  const start = () => reporting(session.change("PATCH", "", { settings: { turn_seconds: HURRIED_SECONDS } }));
  return button(tr("Start a clock"), start, { key: "clock", class: isAway && "pressing" });
}
