// The finished rounds, newest first.

import { titleOf } from "../../games/index.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { figure, tr } from "../../ui/texts.js";
import { inWords, reasonOf, signed, unitOf } from "../../ui/words.js";

/** @import { Catalog, Table } from "../../api/types.js" */
/** @typedef {{round: number, game: string, results: {name: string, drinks: number, chips: number}[]}} Round */

/** @param {import("../../api/session.js").Session} session @param {Catalog} catalog */
export function showHistory(session, catalog) {
  const [rounds, status] = [h("div.form"), h("div", { role: "status" })];
  const signal = openDialog(tr("Past rounds"), [rounds, status]);
  /** @param {string} query */
  async function load(query) {
    status.replaceChildren(tr("Loading…"));
    try {
      /** @type {{rounds: Round[], next_cursor?: string}} */
      const page = await session.request("GET", `/rounds${query}`, { signal });
      rounds.append(...page.rounds.map((round) => drawRound(round, session.table, catalog)));
      const cursor = page.next_cursor;
      const older = cursor && button(tr("Older rounds"), () => load(`?${new URLSearchParams({ cursor })}`));
      status.replaceChildren(older || (rounds.firstChild ? "" : tr("No round has finished yet.")));
    } catch (error) {
      status.replaceChildren(reasonOf(error));
    }
  }
  load("");
}

/** @param {Round} round @param {Table} table @param {Catalog} catalog */
function drawRound({ round, game, results }, table, { games }) {
  const known = games.find((it) => it.id === game);
  const lines = results.map(({ name, drinks, chips }) => {
    const changes = [
      drinks && `${unitOf(table.settings)}: ${figure(drinks)}`,
      chips && `${tr("Chips")}: ${signed(chips)}`,
    ];
    return [h("dt", {}, h("bdi", {}, name)), h("dd", {}, changes.filter(Boolean).join(" · ") || "–")];
  });
  const title = [
    tr("Round {number}", { number: round }),
    " · ",
    known ? titleOf(known, table) : inWords(game),
  ];
  return h("section", {}, h("h3", {}, title), h("dl.facts", {}, lines));
}
