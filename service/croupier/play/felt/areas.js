// A layout's areas and notes.

import { anyCard, cardBack, gap, pack } from "../art/cards.js";
import { chips } from "../art/chips.js";
import { tankard } from "../art/tankard.js";
import { h } from "../ui/dom.js";
import { tr } from "../ui/texts.js";
import { unitOf } from "../ui/words.js";

/** @import { Area, Face, Layout, Slot } from "../client/index.js" */
/** @import { Child } from "../ui/dom.js" */

const MOST_OF_A_PILE = 8;

/** Places whose drawing needs no label. */
const SELF_EVIDENT = ["deck", "bus"];

/** The marks that the style sheets know. Any other could be the name of one of their classes. */
const LOOKS = new Set("active next ruled_out green red purple wild unused turn won out".split(" "));

/** @param {(string | undefined)[]} marks */
export const looksOf = (marks) => marks.filter((it) => it && LOOKS.has(it)).join(" ");

/** @param {Area} area */
export const isAtSeat = ({ seat, marks }) => seat !== undefined && !marks.includes("middle");

/** @param {Area} area */
export const isDrawn = ({ marks }) => !marks.includes("minor");

/** @param {Area} area @param {string} code */
export const markOf = ({ card_marks }, code) => looksOf([card_marks.find((it) => it.card === code)?.mark]);

/** Each card as it lies, with its letter in `order`. @param {Area} area @param {Face[]} faces */
export function cardsOf(area, faces) {
  const unused = [...area.cards];
  return [...area.order].map((facing) => {
    const code = facing === "D" ? undefined : unused.shift();
    return { facing, node: code ? anyCard(code, faces, markOf(area, code)) : cardBack() };
  });
}

/** @param {Child} cards */
export const onlyYours = (cards) =>
  h("div.spread.private", { role: "group", "aria-label": tr("Only you see") }, cards);

/**
 * What lies in the middle of the table.
 * @param {Layout} layout @param {Face[]} faces @param {{unit: string}} settings
 * @param {(area: Area, cards: Child) => Child} [wrap] For a seat's cards, which its player may peek at.
 */
export function middle({ areas, seats, notes }, faces, settings, wrap = (_, cards) => cards) {
  const shown = areas.filter((it) => isDrawn(it) && !isAtSeat(it));
  const isLine = (/** @type {Area} */ it) =>
    Boolean(it.note) && !it.order && !it.slots && !it.marks.length && (it.chips ?? it.drinks) === undefined;
  /** Of cards that each seat has laid, whose they are matters most. @param {Area} area */
  const labelOf = ({ place, seat, label }) =>
    (place !== "hand" && seats.find((it) => it.seat === seat)?.label) || label;
  const spots = shown
    .filter((it) => !isLine(it))
    .map((area) => spot({ ...area, label: labelOf(area) }, wrap(area, contents(area, faces, settings))));
  const lines = shown
    .filter(isLine)
    .map(({ place, label, note }) => h("p.tally", { "data-place": place }, h("b", {}, label), " ", note));
  const printed = notes
    .filter((it) => it.level !== "alarm")
    .map(({ text, level }) => h("p", { class: level === "key" && "loud" }, text));
  return [
    spots,
    lines.length > 0 && h("div.tallies", {}, lines),
    printed.length > 0 && h("div.printed", {}, printed),
  ];
}

/** @param {Area} area @param {Child} things */
function spot({ place, seat, label, note, marks, slots, chips, drinks }, things) {
  const isCounter = (chips ?? drinks) !== undefined;
  return h(
    "figure.spot",
    { key: [place, seat].join(), class: looksOf(marks), "data-place": place, "aria-label": label },
    h("div.things", {}, things),
    !slots && !SELF_EVIDENT.includes(place) && h("figcaption", {}, label),
    note && !isCounter && h("small", {}, note),
  );
}

/** @param {Area} area @param {Face[]} faces @param {{unit: string}} settings */
function contents(area, faces, settings) {
  const counter = [
    area.chips !== undefined && chips(area.chips),
    area.drinks !== undefined && tankard(area.drinks, unitOf(settings)),
  ].filter(Boolean);
  if (area.slots) return [slotted(area, area.slots, faces), counter];
  if (!area.order) return counter.length ? counter : gap();
  if (area.style === "pile") return [pile(area, faces), counter];
  const cards = cardsOf(area, faces).map((it) => it.node);
  if (area.order.includes("P")) return [onlyYours(cards), counter];
  return [h(area.style === "fan" ? "div.spread" : "div.row", {}, cards), counter];
}

/** Its top card, and any marked ones. @param {Area} area @param {Face[]} faces */
export function pile(area, faces) {
  const { cards, face_down } = area;
  const top = cards
    .filter((code, at) => markOf(area, code) || at === cards.length - 1)
    .slice(-MOST_OF_A_PILE)
    .map((code) => anyCard(code, faces, markOf(area, code)));
  return [
    face_down > 0 && pack(face_down),
    top.length > 0 && h("div.spread", { class: cards.length > top.length && "heaped" }, top),
  ];
}

/** @param {Area} area @param {Slot[]} slots @param {Face[]} faces */
function slotted(area, slots, faces) {
  const cards = cardsOf(area, faces).map((it) => it.node);
  // A rank reads best on the cloth where its cards will lie, and then the cards say it.
  const isRanked = slots.every(({ label }) => label && label.length <= 2) && slots.length > 8;
  const drawn = slots.map(({ size, label, note, mark }, at) =>
    h(
      "div.slot",
      { key: at, class: looksOf([mark]) },
      h("div.stack", {}, size ? cards.splice(0, size) : gap(isRanked ? label : undefined)),
      !isRanked && label && h("bdi.caption", {}, label),
      note && h("small", {}, note),
    ),
  );
  return h("div.slots", { class: isRanked && "ranked" }, drawn);
}
