// Above the table: the game, who this browser is, and the menus.

import { LOBBY } from "../address.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { reporting } from "../ui/notice.js";
import { tr } from "../ui/texts.js";
import { titleOf } from "../ui/words.js";
import { invite } from "./panels/invite.js";
import { showScores } from "./panels/ledger.js";
import { tableMenu } from "./panels/table-menu.js";

/** @import { Session } from "../api/session.js" */
/** @import { GameList, Game } from "../client/index.js" */

/** @param {Session} session @param {GameList} catalog @param {Game} game */
export function bar(session, catalog, game) {
  const { table } = session;
  return h(
    "header.bar",
    { role: "banner" },
    h(
      "a.home",
      { href: LOBBY, "aria-label": tr("All tables") },
      h("img", { src: "/play/favicon.svg", alt: "" }),
    ),
    h("div.title", {}, h("h1", {}, titleOf(game, table)), h("p", {}, standing(session))),
    button("?", () => reporting(explain(session)), { key: "help", "aria-label": tr("How to play") }),
    button([tr("Invite"), table.join_code && h("span.code", {}, table.join_code)], () => invite(session), {
      key: "invite",
    }),
    button(tr("Scores"), showScores, { key: "scores", class: "to-scores" }),
    button(tr("Table"), () => tableMenu(session, catalog, game), { key: "menu" }),
  );
}

/** @param {Session} session */
async function explain(session) {
  /** @type {{lines: string[]}} */
  const { lines } = await session.request("GET", "/help");
  openDialog(
    tr("How to play"),
    lines.map((line) => h("p", {}, line)),
  );
}

/** @param {Session} session */
function standing({ table, ownSeat, isHost, live }) {
  if (!live) return h("b.offline", { role: "status" }, tr("Connecting…"));
  const parts = [
    table.round && tr("Round {number}", { number: table.round }),
    ownSeat?.label,
    isHost ? tr("Host") : !ownSeat && tr("Watching"),
  ];
  return parts.filter(Boolean).join(" · ");
}
