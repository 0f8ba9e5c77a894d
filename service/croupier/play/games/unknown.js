// A game with no module of its own: drawn from its state's `places`, or else as nested lists.

import { anyCard, card, isCard, pack } from "../art/cards.js";
import { h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { inWords } from "../ui/words.js";
import { spot, spread } from "./drawing.js";

/** @import { Session } from "../api/session.js" */
/** @import { Face } from "../api/types.js" */
/** @import { Drawing } from "./drawing.js" */
/** @typedef {{place: string, cards: string[], face_down: number, seat?: number}} Place */

/** Of a place in the middle, only the latest cards are drawn. */
const MOST_DRAWN = 6;

/** @param {string} place */
const nameOf = (place) =>
  ({
    deck: tr("Deck"),
    discards: tr("Discards"),
    last_trick: tr("Last trick"),
    out_of_play: tr("Out of play"),
    passed: tr("Passed"),
    pile: tr("Pile"),
    taken: tr("Taken"),
    to_beat: tr("To beat"),
    trick: tr("Trick"),
  })[place] ?? inWords(place);

/** @param {any} state @param {Session} session @returns {Drawing} */
export function drawUnknown(state, session) {
  if (Array.isArray(state.places)) return drawPlaces(state, session);
  const { ownView, isHost } = session;
  const secrets = ownView?.you;
  // Nothing says who holds private cards, so a host is offered a peek at every hosted seat.
  const places = session.present.map(({ seat, hosted }) => ({
    seat,
    down: seat === secrets?.seat ? secrets.cards.length : Number(isHost && hosted),
  }));
  return { centre: h("div.unknown", {}, anything(state)), places };
}

/** @param {{places: Place[]}} state @param {Session} session @returns {Drawing} */
function drawPlaces(state, { faces, ownView, table }) {
  const places = [...new Set(state.places.flatMap((it) => it.seat ?? []))].map((seat) => {
    const own = state.places.filter((it) => it.seat === seat);
    const hand = own.find((it) => it.place === "hand");
    const counts = own
      .filter((it) => it !== hand && it.face_down)
      .map((it) => h("span", {}, `${nameOf(it.place)}: ${it.face_down}`));
    return {
      seat,
      // A seat may see cards in other places than its hand.
      down: (seat === ownView?.you.seat && ownView.you.cards.length) || hand?.face_down,
      up: own.flatMap((it) => it.cards).map((code) => anyCard(code, faces)),
      note: counts,
      won: table.match?.winners?.includes(seat),
    };
  });
  return { centre: middle(state, faces), places, fromPlaces: true };
}

/** The places that are no seat's, and any other cards that the state lists. @param {{places: Place[]}} state @param {Face[]} faces */
export function middle({ places, ...rest }, faces) {
  const lists = Object.entries(rest).flatMap(([place, cards]) =>
    Array.isArray(cards) && cards.every(isCard) ? [{ place, cards, face_down: 0 }] : [],
  );
  return [...places.filter((it) => it.seat === undefined), ...lists]
    .filter((it) => it.cards.length || it.face_down)
    .map(({ place, cards, face_down }) => {
      const latest = cards.slice(-MOST_DRAWN).map((code) => anyCard(code, faces));
      return spot(nameOf(place), [face_down > 0 && pack(face_down), spread(latest)]);
    });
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
