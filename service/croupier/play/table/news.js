// What just happened, in the server's words.

import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { listed, signed } from "../ui/words.js";

/** @import { Session } from "../api/session.js" */
/** @import { TableEvent } from "../client/index.js" */

// A move's key events outlast this much of later play, where there is room for both.
const LINGER = 8000;

/** The table shows hands, takings and scores too, so they give way when the news would shrink below this. @type {Record<string, number>} */
const SPARED_BELOW = { hand_shown: 0.7, pot_won: 0.6, round_ended: 0.65 };

/** So many drinkers are on their seats and in their own reminders, and may give way as a last resort. */
const CROWD = 8;

/** @param {TableEvent[]} run Events of one type. */
const sparedBelow = (run) => (run[0].drank && run.length > CROWD ? 0.6 : SPARED_BELOW[run[0].type]);

/** An event keeps the language that it was written in. @param {TableEvent} event */
const outdatesNews = (event) =>
  event.type === "ledger_reset" || event.settings_changed?.changed.includes("language");

/** The round's events, from any rematch or change of language on. @param {Session} session */
export const currentEvents = ({ roundEvents }) =>
  roundEvents.slice(Math.max(0, roundEvents.findLastIndex(outdatesNews)));

/** The events of one move share their time. @param {Session} session */
export function news(session) {
  const events = currentEvents(session);
  const keys = events.filter((event) => event.level === "key");
  const last = keys.at(-1);
  const recent = keys.filter((event) => last && Date.parse(last.at) - Date.parse(event.at) < LINGER);
  const times = [...new Set(recent.map((event) => event.at))].slice(-3);
  const stories = times.map((at) => {
    const isLast = at === last?.at;
    const props = { key: at, class: isLast ? "key" : "earlier", "data-spare": !isLast && 0.9 };
    return h(
      "p",
      props,
      story(
        session,
        recent.filter((event) => event.at === at),
      ),
    );
  });
  const since = events.findLast((event) => event.level === "normal" && event.seq > (last?.seq ?? 0));
  return [stories, since && h("p", { key: since.seq, class: last ? "since" : "key" }, since.text)];
}

/** @param {Session} session @param {TableEvent[]} events */
function story(session, events) {
  /** @type {TableEvent[][]} */
  const runs = [];
  for (const event of events) {
    const run = runs.at(-1);
    if (run?.[0].type === event.type) run.push(event);
    else runs.push([event]);
  }
  const parts = runs.map((run) => [
    h(
      "span",
      { "data-event": run[0].type, "data-spare": sparedBelow(run) },
      run.map((event) => `${event.text} `).join(""),
    ),
    gains(session, run[0]),
  ]);
  const readAll = () =>
    openDialog(
      tr("What happened"),
      h(
        "div",
        {},
        events.map((event) => h("p", {}, event.text)),
      ),
    );
  const mayBeCut = runs.some(sparedBelow);
  return [parts, mayBeCut && button(tr("Read all"), readAll, { class: "quiet read-all" })];
}

/** Stands in for a result that is left out. @param {Session} session @param {TableEvent} event */
function gains(session, { round_ended }) {
  const gainers = round_ended?.results.filter(({ chips }) => chips > 0) ?? [];
  const lines = gainers.map(({ seat, chips }) => `${session.nameOf(seat)}\u00a0${signed(chips)}`);
  return lines.length > 0 && h("span.in-short", {}, `${listed(lines)}. `);
}
