// On a shared screen, a seat's private cards are fetched only when it asks, and are not kept.

import { card } from "../art/cards.js";
import { drawGame, isKnown } from "../games/index.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { reporting } from "../ui/notice.js";
import { capital } from "../ui/words.js";

/** @import { Session } from "../api/session.js" */
/** @import { Game, Seat } from "../api/types.js" */

/** @param {Session} session @param {Game} game */
export function peekButtons(session, game) {
  if (!session.isHost || !session.playing) return undefined;
  const hidden = session.present.filter(
    (seat) => seat.hosted && !(seat === session.ownSeat && session.showsCards),
  );
  if (!hidden.length) return undefined;
  const { places, mark } = drawGame(session, game);
  const holding = hidden.filter(
    ({ seat }) => !isKnown(game) || places.some((it) => it.seat === seat && it.down),
  );
  const buttons = holding.map((seat) =>
    button(`Peek as ${seat.name}`, () => reporting(peek(session, seat, mark)), { key: seat.seat }),
  );
  return buttons.length > 0 && h("div.peeks", {}, buttons);
}

/** @param {Session} session @param {Seat} seat @param {(card: string) => string | undefined} [mark] */
async function peek(session, seat, mark) {
  const { cards, hand } = await session.peek(seat.seat);
  const faces = cards.length ? cards.map((code) => card(code, mark?.(code))) : "No private cards just now.";
  openDialog(`For ${seat.name} only`, [h("div.peeked.baize", {}, faces), hand && h("p", {}, capital(hand))]);
}

// Whoever wakes the phone next may be someone else.
document.addEventListener("visibilitychange", () => {
  if (document.querySelector(".peeked")) closeDialogs();
});
