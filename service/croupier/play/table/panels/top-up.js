// Buying more chips. They are always added, so a dialog that was left open cannot undo a hand.

import { randomKey } from "../../client/index.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { checkbox, input } from "../../ui/forms.js";
import { reporting } from "../../ui/notice.js";
import { tr } from "../../ui/texts.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Seat } from "../../client/index.js" */

let buying = false;

/** For those who have no chips. @param {Session} session @param {Seat[]} broke */
export function topUpButton(session, broke) {
  const add = session.table.settings.starting_chips;
  const [first] = broke;
  if (!first) return undefined;
  if (broke.length > 1 || !add) return button(tr("Top up…"), () => topUp(session, broke), { key: "top-up" });
  async function buy() {
    if (buying) return;
    buying = true;
    // Among friends every phone has this button, and only the first to press it should buy.
    const body = { add, if_version: session.table.version };
    await reporting(session.change("POST", `/seats/${first.seat}/chips`, body));
    buying = false;
  }
  return button(tr("Top up {name} with {chips}", { name: first.label, chips: add }), buy, {
    key: first.seat,
  });
}

/** @param {Session} session @param {Seat[]} seats */
export function topUp(session, seats) {
  const [first, second] = seats;
  const value = session.table.settings.starting_chips || undefined;
  const fields = [
    input(tr("Chips to add"), "add", { type: "number", min: 1, value, required: true }),
    second && seats.map(({ seat, label }) => checkbox(label, String(seat), true)),
    session.playing && h("small", {}, tr("They arrive when this round is over.")),
  ];
  // Pressing the button again after a lost reply must not buy twice.
  const key = randomKey();
  const title = second ? tr("Top up") : tr("Top up {name}", { name: first.label });
  ask(title, fields, tr("Save"), async (data, signal) => {
    const body = { add: Number(data.get("add")) };
    for (const { seat } of seats.filter((it) => !second || data.has(String(it.seat))))
      await session.change("POST", `/seats/${seat}/chips`, body, signal, `${key}-${seat}`);
  });
}
