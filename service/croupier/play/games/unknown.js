// A game that is newer than this page: its state as nested lists, with the cards drawn.

import { card, isCard } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { inWords } from "../ui/words.js";

/** @param {unknown} state @param {import("../api/session.js").Session} session @returns {import("./drawing.js").Drawing} */
export function drawUnknown(state, session) {
  const { ownView, isHost } = session;
  const secrets = ownView?.you;
  // Nothing says who holds private cards, so a host is offered a peek at every hosted seat.
  const places = session.present.map(({ seat, hosted }) => ({
    seat,
    down: seat === secrets?.seat ? secrets.cards.length : Number(isHost && hosted),
  }));
  return { centre: h("div.unknown", {}, anything(state)), places };
}

/** @param {unknown} value @returns {Node} */
function anything(value) {
  if (isCard(value)) return card(value);
  if (Array.isArray(value)) return h("div.several", {}, value.map(anything));
  if (typeof value !== "object" || value === null) return h("span", {}, String(value));
  return h(
    "dl",
    {},
    Object.entries(value).map(([name, part]) => [h("dt", {}, inWords(name)), h("dd", {}, anything(part))]),
  );
}
