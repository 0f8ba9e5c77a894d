// On a shared screen, a seat's private cards are fetched only when it asks, and are not kept.

import { card } from "../art/cards.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { capital } from "../ui/words.js";
import { askForInputs, isAnswerable } from "./moves/move-form.js";

/** @import { Session } from "../api/session.js" */
/** @import { Seat, Table } from "../api/types.js" */
/** @import { Drawing } from "../games/drawing.js" */

// Any later, and the phone may be in other hands.
const PATIENCE = 2500;

/**
 * Face-down cards, as a button if this browser may look at them.
 * @param {Session} session @param {Seat} seat @param {Drawing} drawing @param {Node} backs
 */
export function peekable(session, seat, drawing, backs) {
  if (!session.isHost || !session.playing || !session.isLocal(seat.seat)) return backs;
  const props = { class: "peek", "aria-label": tr("Peek as {name}", { name: seat.label }) };
  return button([backs, h("b", {}, tr("Peek"))], () => askWho(session, seat, drawing), props);
}

/** @param {Session} session @param {Seat} seat @param {Drawing} drawing */
function askWho(session, { seat, label: name }, drawing) {
  const confirm = button(tr("I am {name}", { name }), look, { class: "primary" });
  const panel = h(
    "div.peeking.form",
    { "data-round": session.table.round },
    h("p", {}, tr("Only {name} may see these cards.", { name })),
    confirm,
  );
  const closed = openDialog(tr("Who is looking?"), panel);

  async function look() {
    panel.replaceChildren(h("p", { role: "status" }, tr("Loading…")));
    const [asked, { version }] = [Date.now(), session.table];
    /** @type {Table | undefined} */
    const view = await session
      .request("GET", `?seat=${seat}`, { signal: closed, timeout: PATIENCE, delays: [] })
      .catch(() => undefined);
    const isFresh =
      Date.now() - asked <= PATIENCE && view?.version === version && session.table.version === version;
    if (view && isFresh) panel.replaceChildren(...secrets(session, view, drawing));
    else
      panel.replaceChildren(
        h("p.problem", { role: "alert" }, tr("The cards came too late, so they stay hidden.")),
        confirm,
      );
  }
}

/** @param {Session} session @param {Table} view @param {Drawing} drawing */
function secrets(session, { you: { cards, hand }, actions }, { mark }) {
  const faces = cards.length
    ? cards.map((code) => card(code, mark?.(code)))
    : tr("No private cards just now.");
  return [
    h("div.peeked.baize", {}, faces),
    h("p", {}, hand && capital(hand)),
    ...actions
      .filter((it) => it.private && isAnswerable(it))
      .map((it) => button(it.prompt, () => askForInputs(session, it))),
  ];
}

/** @param {Session} session */
export function dropStalePeek({ table, playing }) {
  const round = document.querySelector(".peeking")?.getAttribute("data-round");
  if (round && (!playing || Number(round) !== table.round)) closeDialogs();
}

// Whoever wakes the phone next may be someone else.
document.addEventListener("visibilitychange", () => {
  if (document.querySelector(".peeking, .secret")) closeDialogs();
});
