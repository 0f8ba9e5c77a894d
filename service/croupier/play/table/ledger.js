// Every seat there has been, with its drinks and chips.

import { button, h } from "../ui/dom.js";
import { capital, figure } from "../ui/words.js";
import { addSeat, canManage, seatMenu } from "./seat-menu.js";

/** @import { Session } from "../api/session.js" */
/** @import { Seat } from "../api/types.js" */

/** @param {Session} session */
export function ledger(session) {
  const { seats, settings } = session.table;
  const columns = ["Player", capital(settings.unit), "Chips"].map((name) => h("th", { scope: "col" }, name));
  return h(
    "section.panel.ledger",
    { "aria-label": "Ledger", tabindex: -1 },
    h(
      "header",
      {},
      h("h2", {}, "Ledger"),
      session.isHost && button("Add a seat", () => addSeat(session), { class: "quiet" }),
    ),
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, columns, h("td"))),
      h(
        "tbody",
        {},
        seats.map((seat) => line(session, seat)),
      ),
    ),
  );
}

/** @param {Session} session @param {Seat} seat */
function line(session, seat) {
  const tags = [
    seat === session.ownSeat && "you",
    seat.bot && "bot",
    seat.hosted && "hosted",
    seat.status !== "in" && seat.status.replaceAll("_", " "),
  ];
  const manage = button("Edit", () => seatMenu(session, seat), {
    class: "quiet",
    "aria-label": `Edit ${seat.name}`,
  });
  return h(
    "tr",
    { key: seat.seat, class: seat.status === "left" && "gone" },
    h("th", { scope: "row" }, h("bdi", {}, seat.name), " ", h("small", {}, tags.filter(Boolean).join(", "))),
    h("td.drinks", {}, figure(seat.drinks)),
    h("td.stack", {}, figure(seat.chips)),
    h("td", {}, canManage(session, seat) && manage),
  );
}
