// The table top, drawn from its layout: the seats around the edge, the rest in the middle, and one's hand below.

import { cardBacks } from "../art/cards.js";
import { peekable } from "../table/peek.js";
import { h } from "../ui/dom.js";
import { fitted } from "../ui/fit.js";
import { tr } from "../ui/texts.js";
import { isAtSeat, isDrawn, middle } from "./areas.js";
import { handTray } from "./hand.js";
import { ring } from "./ring.js";
import { seat } from "./seat.js";

/** @import { Session } from "../api/session.js" */

/** @param {Session} session @param {string} summary The game's, for a table that has no cards on it yet. */
export function felt(session, summary) {
  const { layout, faces } = session;
  const { seats, areas } = layout;
  const nearest = Math.max(
    0,
    seats.findIndex((it) => it.seat === session.membership.seat),
  );
  const edges = ring([...seats.slice(nearest), ...seats.slice(0, nearest)]);
  const tray = handTray(session);
  /** @param {keyof typeof edges} name */
  const edge = (name) =>
    h(
      `div.${name}.edge`,
      {},
      edges[name].map((it) => seat(session, it, { nearest: it === seats[nearest], hasTray: Boolean(tray) })),
    );
  const looks = [
    !areas.some((it) => isAtSeat(it) && isDrawn(it)) && "bare",
    seats.some((it) => it.label.length > 7) && "long-names",
    edges.left.length > 0 && "ringed",
    tray && edges.near.length === 1 && "near-bare",
  ];
  const centre =
    session.table.game in session.table.state
      ? middle(layout, faces, session.table.settings, (area, cards) => peekable(session, [area], cards))
      : [h("div.fan", { "aria-hidden": "true" }, cardBacks(5)), h("p.blurb", {}, summary)];
  return h(
    "section.felt.baize",
    { "aria-label": tr("The table"), tabindex: -1, class: looks },
    edge("far"),
    edge("left"),
    fitted("div.centre", { least: 0.4, most: 1.8 }, centre),
    edge("right"),
    edge("near"),
    tray,
  );
}
