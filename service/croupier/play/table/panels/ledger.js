// Every seat there has been, with the scores that the game keeps.

import { button, h } from "../../ui/dom.js";
import { ledgerColumns } from "../../ui/scores.js";
import { tr } from "../../ui/texts.js";
import { addSeat, canManage, seatMenu } from "./seat-menu.js";
import { settlement } from "./settlement.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Seat, Table } from "../../client/index.js" */

/** @param {Session} session */
export function ledger(session) {
  const { seats } = session.table;
  // Only the word for drinks is the table's own, and may be too long to keep whole.
  const columns = [{ score: "", name: tr("Player") }, ...ledgerColumns(session.table)].map(
    ({ score, name }) => h("th", { scope: "col", class: score !== "drinks" && "whole" }, name),
  );
  return h(
    "section.panel.ledger",
    { "aria-label": tr("Scores"), tabindex: -1 },
    h(
      "header",
      {},
      h("h2", {}, tr("Scores")),
      session.isHost && button(tr("Add a seat"), () => addSeat(session), { class: "quiet" }),
    ),
    h(
      "table",
      { class: isWide(session.table) && "two-lines" },
      h("thead", {}, h("tr", {}, columns, h("td"))),
      h(
        "tbody",
        {},
        seats.map((seat) => line(session, seat)),
      ),
    ),
    settlement(session),
  );
}

/** Whether the figures would leave a phone too little room for the names beside them. @param {Table} table */
function isWide(table) {
  const widths = ledgerColumns(table).map(({ of }) => Math.max(...table.seats.map((it) => of(it).length)));
  return widths.reduce((sum, it) => sum + it, 0) > 14;
}

/** On a phone they are below the table, out of sight. */
export function showScores() {
  const panel = /** @type {HTMLElement} */ (document.querySelector(".ledger"));
  panel.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
}

/** @param {Session} session @param {Seat} seat */
function line(session, seat) {
  const tags = [
    seat === session.ownSeat && tr("You"),
    seat.bot && tr("Bot"),
    session.membership.as &&
      seat.hosted &&
      seat.status !== "left" &&
      seat !== session.ownSeat &&
      tr("On the host’s device"),
    session.isAway(seat.seat) && tr("Away"),
    seat.status === "left" && tr("Left"),
    seat.status === "sitting_out" && (seat.waiting ? tr("Waiting for a place") : tr("Sitting out")),
    seat.owes_blind && tr("Owes a blind"),
    seat.pending_chips && tr("{chips} more after this round", { chips: seat.pending_chips }),
  ];
  const manage = button(tr("Edit"), () => seatMenu(session, seat), {
    class: "quiet",
    "aria-label": tr("Edit {name}", { name: seat.label }),
  });
  return h(
    "tr",
    { key: seat.seat, class: seat.status === "left" && "gone" },
    h(
      "th",
      { scope: "row" },
      h("bdi", {}, seat.label),
      " ",
      h("small", {}, tags.filter(Boolean).join(" · ")),
    ),
    ledgerColumns(session.table).map(({ score, of }) => h("td", { "data-score": score }, of(seat))),
    h("td", {}, canManage(session, seat) && manage),
  );
}
