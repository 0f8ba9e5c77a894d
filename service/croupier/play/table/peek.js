// On a shared screen, a seat's private cards are fetched only when it asks, and are not kept.

import { reasonOf } from "../api/refusal.js";
import { eye } from "../art/eye.js";
import { middle } from "../felt/areas.js";
import { heldCards } from "../felt/hand.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { redraw } from "../ui/redraw.js";
import { tr } from "../ui/texts.js";
import { capital } from "../ui/words.js";
import { Picker, picksFrom } from "./moves/card-picker.js";
import { askForInputs, isAnswerable } from "./moves/move-form.js";

/** @import { Session } from "../api/session.js" */
/** @import { Action, Area, Seat } from "../client/index.js" */
/** @import { Child } from "../ui/dom.js" */

// Any later, and the phone may be in other hands.
const PATIENCE = 2500;

/** Cards, as a button if this browser may look at them. @param {Session} session @param {Area[]} areas @param {Child} cards */
export function peekable(session, areas, cards) {
  const closed = areas.find(({ marks, order }) => marks.includes("private") && !order.includes("P"));
  const seats = closed && session.isHost && session.playing ? session.localSeats : [];
  /** @param {Seat} seat @param {Child} label @param {string} [look] */
  const peek = (seat, label, look) =>
    button(label, () => askWho(session, seat), {
      key: seat.seat,
      class: look,
      "aria-label": tr("Peek as {name}", { name: seat.label }),
    });
  // Nothing says who sees cards that are no one seat's.
  if (closed?.seat === undefined) return [cards, seats.map((seat) => peek(seat, h("bdi", {}, seat.label)))];
  const owner = seats.find((it) => it.seat === closed.seat);
  return owner ? peek(owner, [cards, h("b", {}, eye(), h("span", {}, tr("Peek")))], "peek") : cards;
}

/** The way to a move that only its seat's view lists. @param {Session} session */
export function peekToPlay(session) {
  const { waiting_for } = session.table;
  const awaited = waiting_for.find((it) => session.isLocal(it));
  const seat = session.localSeats.find((it) => it.seat === awaited);
  if (!session.isHost || !seat || session.actions.some((it) => !it.optional)) return undefined;
  const props = { class: "primary", key: `peek ${seat.seat}` };
  return button(tr("Play as {name}", { name: seat.label }), () => askWho(session, seat), props);
}

/** @param {Session} session @param {Seat} seat */
function askWho(session, { seat, label: name }) {
  const confirm = button(tr("I am {name}", { name }), look, { class: "primary" });
  const panel = h(
    "div.peeking.form",
    { "data-round": session.table.round, "data-turn-of": session.table.waiting_for.includes(seat) && seat },
    h("p", {}, tr("Only {name} may see these cards.", { name })),
    confirm,
  );
  const closed = openDialog(tr("Who is looking?"), panel);

  async function look() {
    panel.replaceChildren(h("p", { role: "status" }, tr("Loading…")));
    const [asked, { version }] = [Date.now(), session.table];
    const seen = await session
      .look(seat, { signal: closed, timeout: PATIENCE, retryFor: 0 })
      .catch(() => undefined);
    const isFresh =
      Date.now() - asked <= PATIENCE && seen?.table.version === version && session.table.version === version;
    if (seen && isFresh) {
      panel.parentElement?.querySelector("h2")?.replaceChildren(h("bdi", {}, name));
      showSecrets(panel, session, seen, closed);
    } else
      panel.replaceChildren(
        h("p.problem", { role: "alert" }, tr("The cards came too late, so they stay hidden.")),
        confirm,
      );
  }
}

/** @param {HTMLElement} panel @param {Session} session @param {import("../api/session.js").Sight} seen @param {AbortSignal} closed */
function showSecrets(panel, session, { table, layout }, closed) {
  const { you, faces = [] } = table;
  const offers = table.actions
    .filter((it) => it.private && isAnswerable(it))
    .map((action) => ({ action, send: sender(action) }));
  const cards = heldCards(layout, (it) => it.order.includes("P")).filter((it) => you.cards.includes(it.code));
  const fromHand = offers.filter(({ action }) => picksFrom(action, cards));
  const hand = new Picker(cards, fromHand, faces, Picker.nothing(), draw);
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
        if (closed.aborted && session.table.version === table.version)
          notify(tr("Stopped. If it had already reached the table, the log shows it."));
        else if (!closed.aborted) draw();
      }
    };
  }
  /** @param {(typeof offers)[number]} offer */
  function control(offer) {
    const { action, send } = offer;
    if (fromHand.includes(offer)) return hand.control(offer);
    return button(action.prompt, () =>
      action.inputs.length ? askForInputs(session, action, faces) : send(),
    );
  }
  function draw() {
    redraw(panel, [
      // The dialog covers the table, which a move depends on.
      offers.length > 0 && h("div.covered.baize", {}, middle(layout, faces, table.settings)),
      h(
        "div.peeked.baize",
        { class: cards.length <= 4 && !fromHand.length && "few" },
        cards.length ? hand.tray() : tr("No private cards just now."),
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
  const panel = document.querySelector(".peeking");
  if (!(panel instanceof HTMLElement)) return;
  const { round, turnOf } = panel.dataset;
  const hasLostTurn = turnOf !== undefined && !table.waiting_for.includes(Number(turnOf));
  if (!playing || Number(round) !== table.round || hasLostTurn) closeDialogs();
}

// Whoever wakes the phone next may be someone else.
document.addEventListener("visibilitychange", () => {
  if (document.querySelector(".peeking, .secret")) closeDialogs();
});
