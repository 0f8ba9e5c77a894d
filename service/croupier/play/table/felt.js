// The table top: the seats around the edge, and the game in the middle.

import { card, cardBacks } from "../art/cards.js";
import { chips } from "../art/chips.js";
import { tankard } from "../art/tankard.js";
import { drawGame } from "../games/index.js";
import { h } from "../ui/dom.js";
import { capital, figure, inWords } from "../ui/words.js";
import { peekable } from "./peek.js";

/** @import { Session } from "../api/session.js" */
/** @import { Game, Seat } from "../api/types.js" */
/** @import { Drawing } from "../games/drawing.js" */

/** @param {Session} session @param {Game} game */
export function felt(session, game) {
  const drawing = drawGame(session, game);
  // Someone who left in mid-hand may still be all in.
  const seats = session.table.seats.filter(
    (seat) => seat.status !== "left" || drawing.places.some((it) => it.seat === seat.seat && it.down),
  );
  const { near, far } = clockwise(seats, session.membership.seat);
  /** @param {Seat} seat */
  const draw = (seat) => place(session, drawing, seat);
  return h(
    "section.felt.baize",
    { "aria-label": "The table", tabindex: -1, class: seats.length > 5 && "crowded" },
    h("div.edge.far", {}, far.map(draw)),
    h("div.centre", { key: game.id }, drawing.centre),
    h("div.edge.near", {}, near.map(draw)),
  );
}

/** One's own seat is nearest, and play goes round to the left. @param {Seat[]} seats @param {number} [own] */
function clockwise(seats, own) {
  const first = Math.max(
    0,
    seats.findIndex((seat) => seat.seat === own),
  );
  const order = [...seats.slice(first), ...seats.slice(0, first)];
  const beside = Math.floor(Math.max(0, seats.length - 1) / 4);
  const end = order.length - beside;
  return {
    near: [...order.slice(end), ...order.slice(0, beside + 1)].reverse(),
    far: order.slice(beside + 1, end),
  };
}

/** @param {Session} session @param {Drawing} drawing @param {Seat} seat */
function place(session, drawing, seat) {
  const { table } = session;
  const dealt = drawing.places.find((it) => it.seat === seat.seat);
  const own = seat.seat === session.membership.seat;
  const secrets = own && dealt?.down && session.secrets?.cards.length ? session.secrets : undefined;
  const backs = cardBacks(dealt?.down ?? 0);
  const down = secrets
    ? h(
        "div.spread.private",
        { role: "group", "aria-label": "Only you see" },
        secrets.cards.map((code) => card(code, drawing.mark?.(code))),
      )
    : backs.length > 0 && peekable(session, seat, drawing, h("span.spread.down", {}, backs));
  const looks = {
    own,
    turn: table.waiting_for.includes(seat.seat),
    won: dealt?.won,
    out: dealt ? dealt.out : seat.status !== "in",
  };
  const classes = Object.entries(looks).flatMap(([name, on]) => (on ? [name] : []));
  return h(
    "div.seat",
    { key: seat.seat, class: classes.join(" "), role: "group", "aria-label": seat.name },
    h("div.hand", { key: table.round }, down, h("div.spread", {}, dealt?.up)),
    h(
      "div.plate",
      {},
      seat.seat === table.dealer &&
        h("span.dealer", { role: "img", "aria-label": "Dealer", title: "Dealer" }, "D"),
      h("bdi.name", {}, seat.name),
      h("span.score", {}, drawing.forChips ? chips(seat.chips) : tankard(seat.drinks, table.settings.unit)),
      bubble(session, seat.seat),
    ),
    h(
      "div.note",
      {},
      dealt?.note,
      secrets?.hand && h("span", {}, capital(secrets.hand)),
      !dealt && seat.status === "sitting_out" && "Sitting out",
    ),
  );
}

/** What a seat just said or drank, for a moment. The log has it in full. @param {Session} session @param {number} seat */
function bubble({ news }, seat) {
  const event = news.findLast((it) => (it.drank ?? it.guessed ?? it.wagered ?? it.checked)?.seat === seat);
  if (!event) return undefined;
  const { drank, guessed, wagered } = event;
  const text = drank ? `+${figure(drank.amount)}` : inWords(guessed?.guess ?? wagered?.kind ?? "check");
  return h(
    "span.bubble",
    { key: event.seq, class: drank ? "drank" : guessed?.right && "right", "aria-hidden": "true" },
    text,
  );
}
