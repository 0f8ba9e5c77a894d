// Who pays whom. The server works it out, and is asked again only when the answer could differ.

import { forEver } from "../../api/client.js";
import { h } from "../../ui/dom.js";
import { tr } from "../../ui/texts.js";

/** @import { Session } from "../../api/session.js" */
/** @typedef {{text: string, seat?: number, from_seat?: number, to_seat?: number}} Payment */

/** @type {WeakMap<Session, {basis: string, payments: Payment[]}>} */
const latest = new WeakMap();

/** Everyone's payments, or only those of one seat. @param {Session} session @param {number} [seat] */
export function settlement(session, seat) {
  const lines = payments(session).filter(
    (it) => seat === undefined || [it.seat, it.from_seat, it.to_seat].includes(seat),
  );
  const items = lines.map((it) => h("li", {}, it.text));
  return lines.length > 0 && h("ul.payments", { "aria-label": tr("Who pays whom") }, items);
}

/** There are none until the answer has come. @param {Session} session */
function payments(session) {
  const { seats, scores, settings } = session.table;
  if (!scores.includes("chips") || !seats.some((it) => it.net)) return [];
  const basis = JSON.stringify([settings.language, seats.map((it) => [it.seat, it.label, it.net])]);
  const known = latest.get(session);
  if (known?.basis === basis) return known.payments;

  const asked = { basis, payments: /** @type {Payment[]} */ ([]) };
  latest.set(session, asked);
  session.request("GET", "/settlement", { delays: forEver() }).then(
    ({ transfers, with_house = [] }) => {
      asked.payments = [...transfers, ...with_house];
      session.onChange();
    },
    // The table or the token has gone, which the session hears of by itself.
    () => {},
  );
  return [];
}
