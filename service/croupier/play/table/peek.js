// On a shared screen, a seat's private cards are fetched only when it asks, and are not kept.

import { card } from "../art/cards.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { reporting } from "../ui/notice.js";
import { capital } from "../ui/words.js";

/** @import { Session } from "../api/session.js" */
/** @import { Seat } from "../api/types.js" */
/** @import { Drawing } from "../games/drawing.js" */

/**
 * Face-down cards, as a button if this browser may look at them.
 * @param {Session} session @param {Seat} seat @param {Drawing} drawing @param {Node} backs
 */
export function peekable(session, seat, { mark }, backs) {
  if (!session.isHost || !session.playing || !seat.hosted || seat.status === "left") return backs;
  async function peek() {
    const { cards, hand } = await session.peek(seat.seat);
    const faces = cards.length ? cards.map((code) => card(code, mark?.(code))) : "No private cards just now.";
    openDialog(`For ${seat.name} only`, [
      h("div.peeked.baize", {}, faces),
      hand && h("p", {}, capital(hand)),
    ]);
  }
  const props = { class: "peek", "aria-label": `Peek as ${seat.name}` };
  return button([backs, h("b", {}, "Peek")], () => reporting(peek()), props);
}

// Whoever wakes the phone next may be someone else.
document.addEventListener("visibilitychange", () => {
  if (document.querySelector(".peeked")) closeDialogs();
});
