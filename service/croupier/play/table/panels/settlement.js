// Who pays whom. The server works it out, and is asked again only when the answer could differ.

import { FOR_EVER } from "../../api/server.js";
import { h } from "../../ui/dom.js";
import { tr } from "../../ui/texts.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Seat } from "../../client/index.js" */
/** @typedef {{text: string, seat?: number, from_seat?: number, to_seat?: number}} Payment */

/** @type {WeakMap<Session, {basis: string, payments: Payment[]}>} */
const latest = new WeakMap();

/** @param {Seat} seat */
const hasWagered = ({ chips, bought, net }) => chips !== bought + net;

/** What everyone would pay if the evening ended with the last round. @param {Session} session */
export function settlement(session) {
  const all = payments(session);
  const isUncounted = session.table.seats.some(hasWagered);
  return [
    all.length > 0 && [h("h3", {}, tr("Who pays whom")), list(all)],
    all.length > 0 && isUncounted && h("small", {}, tr("This round is not counted yet.")),
  ];
}

/** A leaver may pay and go, so this waits until their last wager is counted. @param {Session} session @param {Seat} seat */
export function ownSettlement(session, seat) {
  if (hasWagered(seat)) return h("p", {}, tr("This round is not counted yet."));
  const own = payments(session).filter((it) => [it.seat, it.from_seat, it.to_seat].includes(seat.seat));
  return own.length > 0 && list(own);
}

/** @param {Payment[]} lines */
const list = (lines) =>
  h(
    "ul.payments",
    { "aria-label": tr("Who pays whom") },
    lines.map((it) => h("li", {}, it.text)),
  );

/** There are none until the answer has come. @param {Session} session */
function payments(session) {
  const { seats, scores, settings } = session.table;
  if (!scores.includes("chips") || !seats.some((it) => it.net)) return [];
  const basis = JSON.stringify([settings.language, seats.map((it) => [it.seat, it.label, it.net])]);
  const known = latest.get(session);
  if (known?.basis === basis) return known.payments;

  const asked = { basis, payments: /** @type {Payment[]} */ ([]) };
  latest.set(session, asked);
  session.request("GET", "/settlement", FOR_EVER).then(
    ({ transfers, with_house = [] }) => {
      asked.payments = [...transfers, ...with_house];
      session.onChange();
    },
    // The table or the token has gone, which the session hears of by itself.
    () => {},
  );
  return [];
}
