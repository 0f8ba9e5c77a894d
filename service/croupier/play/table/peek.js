// On a shared screen, a seat's private cards are fetched only when it asks, and are not kept.

import { anyCard } from "../art/cards.js";
import { middle } from "../games/unknown.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { redraw } from "../ui/redraw.js";
import { tr } from "../ui/texts.js";
import { capital, reasonOf } from "../ui/words.js";
import { cardPicker, suitsPicker } from "./moves/card-picker.js";
import { askForInputs, isAnswerable } from "./moves/move-form.js";

/** @import { Session } from "../api/session.js" */
/** @import { Action, Seat, Table } from "../api/types.js" */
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

/** The way to a move that only its seat's view lists. @param {Session} session @param {Drawing} drawing */
export function peekToPlay(session, drawing) {
  const { waiting_for } = session.table;
  const awaited = waiting_for.find((it) => session.isLocal(it));
  const seat = session.localSeats.find((it) => it.seat === awaited);
  if (!session.isHost || !seat || session.actions.some((it) => !it.optional)) return undefined;
  const props = { class: "primary", key: `peek ${seat.seat}` };
  return button(tr("Play as {name}", { name: seat.label }), () => askWho(session, seat, drawing), props);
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
    if (view && isFresh) showSecrets(panel, session, view, drawing, closed);
    else
      panel.replaceChildren(
        h("p.problem", { role: "alert" }, tr("The cards came too late, so they stay hidden.")),
        confirm,
      );
  }
}

/** @param {HTMLElement} panel @param {Session} session @param {Table} view @param {Drawing} drawing @param {AbortSignal} closed */
function showSecrets(panel, session, view, { mark, fromPlaces }, closed) {
  const { you, faces = [] } = view;
  const offers = view.actions
    .filter((it) => it.private && isAnswerable(it))
    .map((action) => ({ action, key: action.action, picks: { places: [] }, send: sender(action) }));
  let problem = "";

  /** @param {Action} action */
  function sender(action) {
    return async (values = {}) => {
      if (session.moving) return;
      try {
        await session.move(action, values, closed);
        if (!closed.aborted) closeDialogs();
      } catch (error) {
        problem = reasonOf(error);
        if (closed.aborted) notify(tr("Stopped. If it had already reached the table, the log shows it."));
        else draw();
      }
    };
  }
  /** @param {(typeof offers)[number]} offer */
  function control(offer) {
    const { action, send } = offer;
    if (suitsPicker(action)) return cardPicker(offer, faces, offer.picks, draw);
    return button(action.prompt, () =>
      action.inputs.length ? askForInputs(session, action, faces) : send(),
    );
  }
  function draw() {
    const cards = you.cards.map((code) => anyCard(code, faces, mark?.(code)));
    // The dialog covers the table, which the move depends on.
    const table = fromPlaces ? middle(/** @type {any} */ (view.state[view.game]), faces) : [];
    const isPicked = offers.some(
      ({ action }) => suitsPicker(action) && action.inputs[0].choices?.length === cards.length,
    );
    redraw(panel, [
      table.length > 0 && h("div.peeked.baize.many", { key: "table" }, table),
      !isPicked &&
        h(
          "div.peeked.baize",
          { class: cards.length > 7 && "many" },
          cards.length ? cards : tr("No private cards just now."),
        ),
      you.hand && h("p", {}, capital(you.hand)),
      offers.map(control),
      problem && h("p.problem", { role: "alert" }, problem),
    ]);
  }
  draw();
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
