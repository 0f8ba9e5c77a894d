// Every seat there has been, with the scores that the game keeps.

import { button, h } from "../../ui/dom.js";
import { keptScores } from "../../ui/scores.js";
import { figure, tr } from "../../ui/texts.js";
import { addSeat, canManage, seatMenu } from "./seat-menu.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Seat } from "../../api/types.js" */

/** @param {Session} session */
export function ledger(session) {
  const { seats } = session.table;
  const columns = [tr("Player"), ...keptScores(session.table).map(([, name]) => name)].map((name) =>
    h("th", { scope: "col" }, name),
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
    seat.status === "left" && tr("Left"),
    seat.status === "sitting_out" && (seat.waiting ? tr("Waiting for a place") : tr("Sitting out")),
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
    keptScores(session.table).map(([score]) => h("td", { "data-score": score }, figure(seat[score]))),
    h("td", {}, canManage(session, seat) && manage),
  );
}
