// The screen of one table: connects to it, and redraws on every change.

import { LOBBY, tableAddress } from "../address.js";
import { Refusal, request } from "../api/client.js";
import { forget } from "../api/memberships.js";
import { Session, tablePath } from "../api/session.js";
import { button, h } from "../ui/dom.js";
import { notify } from "../ui/notice.js";
import { redraw } from "../ui/redraw.js";
import { inWords, reasonOf } from "../ui/words.js";
import { startClock } from "./clock.js";
import { dock } from "./dock.js";
import { felt } from "./felt.js";
import { invite } from "./invite.js";
import { ledger } from "./ledger.js";
import { log } from "./log.js";
import { tableMenu } from "./table-menu.js";

/** @import { Membership } from "../api/memberships.js" */
/** @import { Catalog, Game } from "../api/types.js" */

/** @param {HTMLElement} app @param {Catalog} catalog @param {Membership} membership */
export function showRoom(app, catalog, membership) {
  /** @type {Session | undefined} */
  let session;
  let left = false;
  const stopClock = startClock(app);
  const draw = () => session && redraw(app, room(session, catalog));

  /** @param {unknown} error */
  function onEnd(error) {
    if (left) return;
    const code = error instanceof Refusal ? error.code : undefined;
    if (code === "unauthorized" || code === "table_not_found") {
      const gone = code === "table_not_found";
      forget(membership);
      notify(gone ? "That table has closed." : "You no longer have a seat here, so you are watching.");
      location.replace(gone ? LOBBY : tableAddress({ id: membership.id }));
    } else {
      redraw(
        app,
        h(
          "main.waiting",
          {},
          h("p", {}, reasonOf(error)),
          button("Try again", () => location.reload()),
        ),
      );
    }
  }

  app.append(h("main.waiting", {}, "Finding the table…"));
  request("GET", tablePath(membership.id), { token: membership.token }).then((table) => {
    if (left) return;
    session = new Session(membership, table, { onChange: draw, onEnd });
    draw();
  }, onEnd);

  return () => {
    left = true;
    stopClock();
    session?.close();
  };
}

/** @param {Session} session @param {Catalog} catalog */
function room(session, catalog) {
  const { table } = session;
  /** @type {Game} */
  const game = catalog.games.find((it) => it.id === table.game) ?? {
    id: table.game,
    title: inWords(table.game),
    summary: "",
    min_players: 1,
    max_players: 20,
    options: [],
  };
  const yourTurn = table.waiting_for.some((seat) => seat === session.membership.seat);
  document.title = yourTurn ? "Your turn · Croupier" : "Croupier";
  return h(
    "div.room",
    { "data-version": table.version, "data-status": table.status, "data-live": String(session.live) },
    h(
      "header.bar",
      {},
      h(
        "a.home",
        { href: LOBBY, "aria-label": "All tables" },
        h("img", { src: "/play/favicon.svg", alt: "" }),
      ),
      h("div.title", {}, h("h1", {}, game.title), h("p", {}, standing(session))),
      button(["Invite", table.join_code && h("span.code", {}, table.join_code)], () => invite(session), {
        key: "invite",
      }),
      button("Table", () => tableMenu(session, catalog, game), { key: "menu" }),
    ),
    h("main.play", {}, felt(session, game), dock(session, catalog, game)),
    h("aside.side", {}, ledger(session), log(session)),
  );
}

/** @param {Session} session */
function standing({ table, ownSeat, isHost, live }) {
  if (!live) return h("b.offline", { role: "status" }, "Connecting…");
  const parts = [
    table.round && `Round ${table.round}`,
    ownSeat?.name,
    isHost ? "Host" : !ownSeat && "Watching",
  ];
  return parts.filter(Boolean).join(" · ");
}
