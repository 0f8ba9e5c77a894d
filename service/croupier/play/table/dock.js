// Under the table: what just happened, whose turn it is, and what this browser may do.

import { button, h } from "../ui/dom.js";
import { playerCount } from "../ui/options.js";
import { listed } from "../ui/words.js";
import { clock } from "./clock.js";
import { moves } from "./moves.js";

import { addBot } from "./seat-menu.js";
import { changeGame, startOptions } from "./table-menu.js";

/** @import { Session } from "../api/session.js" */
/** @import { Catalog, Game } from "../api/types.js" */

/** @param {Session} session @param {Catalog} catalog @param {Game} game */
export function dock(session, catalog, game) {
  const { table, playing } = session;
  const latest = session.events.slice(playing ? -3 : -1).map((event) => event.text);
  const start = table.actions.find((it) => it.action === "start");
  const between = session.isHost &&
    !playing && [
      button("Add a bot", () => addBot(session), { key: "bot" }),
      button("Change game", () => changeGame(session, catalog), { key: "game" }),
      start && button("Dealer and cut", () => startOptions(session, start), { key: "options" }),
    ];
  const props = {
    "aria-label": "Moves",
    "aria-busy": String(session.moving),
    tabindex: -1,
    // A held Enter would play one move after another.
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
  };
  return h(
    "section.dock",
    props,
    h("p.latest", {}, latest.join(" ")),
    h("div.turn-line", {}, h("h2", { "aria-live": "polite" }, headline(session, game)), clock(session)),
    h("div.controls", {}, moves(session), between && h("div.extras", {}, between)),
  );
}

/** @param {Session} session @param {Game} game */
function headline(session, game) {
  const { actions, waiting_for, status } = session.table;
  if (!session.playing) {
    if (actions.length) return status === "waiting" ? "Ready when you are" : "The round is over";
    return session.inControl
      ? `This game needs ${playerCount(game)} who are ready`
      : "Waiting for the host to start";
  }
  if (waiting_for.some((seat) => seat === session.membership.seat)) return "Your turn";
  if (waiting_for.length === 1 && actions.some((it) => it.seat === waiting_for[0])) {
    return `${session.nameOf(waiting_for[0])}’s turn`;
  }
  if (!waiting_for.length) return "The house deals";
  return `Waiting for ${listed(waiting_for.map((seat) => session.nameOf(seat)))}`;
}
