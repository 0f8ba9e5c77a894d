// The table top: the seats around the edge, and the game in the middle.

import { anyCard, cardBacks, gap, pack } from "../art/cards.js";
import { chips } from "../art/chips.js";
import { tankard } from "../art/tankard.js";
import { h } from "../ui/dom.js";
import { fitted } from "../ui/fit.js";
import { keptScores } from "../ui/scores.js";
import { figure, tr } from "../ui/texts.js";
import { capital, signed } from "../ui/words.js";
import { peekable } from "./peek.js";
import { ring } from "./ring.js";

/** @import { Session } from "../api/session.js" */
/** @import { Seat } from "../api/types.js" */
/** @import { Drawing } from "../games/drawing.js" */

/** @param {Session} session @param {Drawing} drawing */
export function felt(session, drawing) {
  // Whoever was dealt in keeps their place until the next round, with any bet or winning hand.
  const dealtIn = session.roundEvents[0]?.round_started?.players ?? [];
  const seats = session.table.seats.filter(
    ({ seat, status }) =>
      status !== "left" ||
      (session.playing && dealtIn.includes(seat)) ||
      drawing.places.some((it) => it.seat === seat),
  );
  const nearest = Math.max(
    0,
    seats.findIndex(({ seat }) => seat === session.membership.seat),
  );
  const edges = ring([...seats.slice(nearest), ...seats.slice(0, nearest)]);
  /** @param {keyof typeof edges} name */
  const edge = (name) =>
    h(
      `div.${name}.edge`,
      {},
      edges[name].map((seat) => place(session, drawing, seat, seat === seats[nearest])),
    );
  const holder = seats.find(({ seat }) => seat === drawing.holder);
  const looks = [drawing.bare && "bare", edges.left.length > 0 && "ringed"];
  return h(
    "section.felt.baize",
    { "aria-label": tr("The table"), tabindex: -1, class: looks.filter(Boolean).join(" ") },
    edge("far"),
    edge("left"),
    fitted("div.centre", { least: 0.4, most: 1.8 }, [
      holder && h("div.held", {}, faceDown(session, drawing, holder) ?? gap()),
      drawing.centre,
    ]),
    edge("right"),
    edge("near"),
  );
}

/** @param {Session} session @param {Drawing} drawing @param {Seat} seat @param {boolean} nearest */
function place(session, drawing, seat, nearest) {
  const { table } = session;
  const dealt = drawing.places.find((it) => it.seat === seat.seat);
  const own = seat === session.ownSeat;
  const hand = own && dealt?.down ? session.ownView?.you.hand : undefined;
  const looks = {
    own,
    nearest,
    turn: table.waiting_for.includes(seat.seat),
    won: dealt?.won,
    out: dealt ? dealt.out : seat.status !== "in",
  };
  const classes = Object.entries(looks).flatMap(([name, on]) => (on ? [name] : []));
  const absence = { left: tr("Left"), sitting_out: !dealt && tr("Sitting out") }[seat.status];
  return h(
    "div.seat",
    { key: seat.seat, class: classes.join(" "), role: "group", "aria-label": seat.label },
    h(
      "div.hand",
      { key: table.round },
      !drawing.bare && faceDown(session, drawing, seat),
      h("div.spread", {}, dealt?.up),
    ),
    h(
      "div.plate",
      {},
      seat.seat === table.dealer && h("span.dealer", { role: "img", "aria-label": tr("Dealer") }, "D"),
      h("bdi.name", {}, seat.label),
      h("span.score", {}, scores(table, seat)),
      bubble(session, seat.seat),
    ),
    h("div.note", {}, dealt?.note, hand && h("span", {}, capital(hand)), absence && h("span", {}, absence)),
  );
}

/** @param {import("../api/types.js").Table} table @param {Seat} seat */
const scores = (table, seat) =>
  keptScores(table).map(([score, name]) => {
    if (score === "chips") return chips(seat.chips);
    if (score === "drinks") return tankard(seat.drinks, name);
    const total = figure(seat.points);
    return h("span.points", { role: "img", "aria-label": `${name}: ${total}` }, "★", h("b", {}, total));
  });

/** A seat's private cards: their faces for their owner, and otherwise their backs. @param {Session} session @param {Drawing} drawing @param {Seat} seat */
function faceDown(session, drawing, seat) {
  const count = drawing.places.find((it) => it.seat === seat.seat)?.down;
  if (!count) return undefined;
  const cards = seat === session.ownSeat ? session.ownView?.you.cards : undefined;
  if (!cards?.length) {
    const backs = drawing.fromPlaces ? pack(count) : h("span.spread.down", {}, cardBacks(count));
    return peekable(session, seat, drawing, backs);
  }
  const faces = cards.map((code) => anyCard(code, session.faces, drawing.mark?.(code)));
  const props = { class: drawing.fromPlaces && "long", role: "group", "aria-label": tr("Only you see") };
  return h("div.spread.private", props, faces);
}

/** What a seat drank at the last move that cost anyone a drink. @param {Session} session @param {number} seat */
function bubble({ roundEvents }, seat) {
  const last = roundEvents.findLast((event) => event.drank);
  const amount = roundEvents.reduce(
    (sum, { at, drank }) => sum + (at === last?.at && drank?.seat === seat ? drank.amount : 0),
    0,
  );
  return amount > 0 && h("span.bubble", { key: last?.seq, "aria-hidden": "true" }, signed(amount));
}
