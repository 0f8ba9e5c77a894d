// One seat: its cards, its name and score, and what the layout says of it.

import { cardBack, cardBacks } from "../art/cards.js";
import { chips } from "../art/chips.js";
import { tankard } from "../art/tankard.js";
import { currentEvents } from "../table/news.js";
import { peekable } from "../table/peek.js";
import { h } from "../ui/dom.js";
import { shortName } from "../ui/name.js";
import { keptScores } from "../ui/scores.js";
import { figure, tr } from "../ui/texts.js";
import { signed } from "../ui/words.js";
import { cardsOf, isAtSeat, isDrawn, looksOf, onlyYours, pile } from "./areas.js";
import { isHeld } from "./hand.js";

/** @import { Session } from "../api/session.js" */
/** @import { Area, Face, LayoutSeat, Note, Table } from "../client/index.js" */

/** More backs than this have their number on them. */
const FEW = 3;

/** @param {Session} session @param {LayoutSeat} shown @param {{nearest: boolean, hasTray: boolean}} position */
export function seat(session, { seat: number, label, marks, notes }, { nearest, hasTray }) {
  const { table, layout, faces } = session;
  const all = layout.areas.filter((it) => it.seat === number && isAtSeat(it));
  const areas = all.filter((it) => isDrawn(it) && !(hasTray && isHeld(it)));
  const bets = areas.map((it) =>
    it.chips === undefined ? it.note && h("span", {}, it.note) : chips(it.chips),
  );
  const [keys, others] = [
    notes.filter((it) => it.level !== "normal"),
    notes.filter((it) => it.level === "normal"),
  ];
  const lying = areas.filter((it) => it.order || it.marks.includes("uncounted"));
  const badges = [bets, keys.map(note)];
  // One line has no room for both. Once the round is over, the cards matter more.
  const areOverlaid = session.playing && lying.length > 0 && others.length > 0;
  const looks = [
    number === session.ownSeat?.seat && "own",
    nearest && "nearest",
    session.isAway(number) && "away",
    looksOf(marks),
  ];
  return h(
    "div.seat",
    { key: number, class: looks, role: "group", "aria-label": label },
    h(
      "div.hand",
      { key: table.round, class: crowding(lying) },
      peekable(
        session,
        all,
        lying.map((it) => cardsAtSeat(it, faces)),
      ),
      areOverlaid && h("div.badges", {}, badges),
    ),
    h(
      "div.plate",
      {},
      marks.includes("dealer") && h("span.dealer", { role: "img", "aria-label": tr("Dealer") }, "D"),
      shortName(label),
      h("span.score", {}, scores(table, number)),
      bubble(session, number),
    ),
    h("div.note", {}, !areOverlaid && badges, profit(session, number), others.map(note)),
  );
}

/** The more corners there are to show, the narrower the cards. @param {Area[]} areas */
function crowding(areas) {
  const corners = areas.reduce((sum, it) => sum + (it.style === "pile" ? 2 : it.cards.length), 0);
  const isOneRun = areas.length === 1 && !/P.*U|U.*P/.test(areas[0].order);
  if (corners <= 2 && areas.length < 2) return undefined;
  return isOneRun && corners <= 7 ? "some" : "many";
}

/** @param {Note} it */
const note = ({ text, level }) => (level === "normal" ? h("span", {}, text) : h("b.hint", {}, text));

/** The backs go first, so that none covers a corner. @param {Area} area @param {Face[]} faces */
function cardsAtSeat(area, faces) {
  const { style, face_down, marks, label } = area;
  if (marks.includes("uncounted")) return cardBack();
  const props = { key: area.place, role: "group", "aria-label": label };
  if (style === "pile") return h("div.things", props, pile(area, faces));
  const cards = cardsOf(area, faces);
  const facing = (/** @type {string} */ letter) =>
    cards.flatMap((it) => (it.facing === letter ? it.node : []));
  const count = { role: "img", "aria-label": tr("Face down: {count}", { count: face_down }) };
  return [
    area.order.includes("P") && onlyYours(facing("P")),
    h("div.spread", props, cardBacks(Math.min(face_down, FEW + 2)), facing("U")),
    face_down > FEW && h("span.count", count, face_down),
  ];
}

/** @param {Table} table @param {number} number */
function scores(table, number) {
  const totals = table.seats.find((it) => it.seat === number);
  return keptScores(table).map(([score, name]) => {
    const total = totals?.[score] ?? 0;
    if (score === "chips") return chips(total);
    if (score === "drinks") return tankard(total, name);
    const props = { role: "img", "aria-label": `${name}: ${figure(total)}` };
    return h("span.points", props, "★", h("b", {}, figure(total)));
  });
}

/** What a winner gained on the round, beyond its own stake. @param {Session} session @param {number} seat */
function profit(session, seat) {
  const results = currentEvents(session).findLast((it) => it.round_ended)?.round_ended?.results;
  const gain = results?.find((it) => it.seat === seat)?.chips ?? 0;
  return gain > 0 && h("span.profit", {}, tr("profit {chips}", { chips: figure(gain) }));
}

/** What a seat drank at the last move that cost anyone a drink. @param {Session} session @param {number} seat */
function bubble(session, seat) {
  const events = currentEvents(session);
  const last = events.findLast((event) => event.drank);
  const amount = events.reduce(
    (sum, { at, drank }) => sum + (at === last?.at && drank?.seat === seat ? drank.amount : 0),
    0,
  );
  return amount > 0 && h("span.bubble", { key: last?.seq, "aria-hidden": "true" }, signed(amount));
}
