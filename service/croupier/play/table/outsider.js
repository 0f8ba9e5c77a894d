// For a browser that has no seat here: why not, and the way back if there is one.

import { tableAddress } from "../address.js";
import { memberships, resumeSeat } from "../api/memberships.js";
import { button, h } from "../ui/dom.js";
import { reporting } from "../ui/notice.js";
import { figure, tr } from "../ui/texts.js";
import { unitOf } from "../ui/words.js";

/** @import { Session } from "../api/session.js" */

/** @param {Session} session */
export function outsider(session) {
  const { membership, table, ownSeat } = session;
  if (ownSeat) return undefined;
  const seated = memberships().find((it) => it.id === table.id && it.token && it.as !== membership.as);
  const back = seated && h("a.back", { href: tableAddress(seated) }, tr("Back to your seat"));
  if (membership.seat === undefined) return !session.isHost && back;

  const seat = table.seats.find((it) => it.seat === membership.seat);
  if (seat && seat.status !== "left") {
    const { code } = membership;
    const canMove = table.settings.friends && code;
    return told(
      tr("Your seat is now on another device."),
      back || (canMove && button(tr("Move it back here"), () => reporting(moveBack(code, seat.label)))),
    );
  }
  if (session.isHost) return undefined;
  const score =
    seat && `${unitOf(table.settings)}: ${figure(seat.drinks)} · ${tr("Chips")}: ${figure(seat.chips)}`;
  return told(
    membership.ended === "left" ? tr("You have left the table.") : tr("You were removed from the table."),
    [h("p", {}, score), back],
  );
}

/** @param {string} what @param {import("../ui/dom.js").Child} more */
const told = (what, more) => h("div.told", {}, h("p.warning", {}, what), more);

/** @param {string} code @param {string} label */
async function moveBack(code, label) {
  const address = tableAddress(await resumeSeat(code, label));
  if (location.hash === address) dispatchEvent(new Event("hashchange"));
  else location.hash = address;
}
