// The finished rounds, newest first.

import { reasonOf } from "../../api/refusal.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { keptScores } from "../../ui/scores.js";
import { figure, tr } from "../../ui/texts.js";
import { inWords, signed, titleOf } from "../../ui/words.js";
import { whoWon } from "../headline.js";

/** @import { GameList, Table } from "../../client/index.js" */
/** @typedef {{seat: number, name: string, drinks: number, chips: number, points: number, standing?: number}} Result */
/** @typedef {{round: number, game: string, results: Result[], match_winners?: number[], rematch?: string[]}} Round */

/** @param {import("../../api/session.js").Session} session @param {GameList} catalog */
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

/** @param {Round} round @param {Table} table @param {GameList} catalog */
function drawRound({ round, game, results, match_winners, rematch }, table, { games }) {
  const known = games.find((it) => it.id === game);
  const scores = keptScores({ ...table, scores: known?.scores ?? ["drinks", "chips", "points"] });
  const ranked = [...results].sort((a, b) => (a.standing ?? results.length) - (b.standing ?? results.length));
  const lines = ranked.map((result) => {
    const changes = scores
      .filter(([score]) => result[score])
      .map(([score, name]) => `${name}: ${(score === "drinks" ? figure : signed)(result[score])}`);
    return [
      h("dt", {}, result.standing && `${result.standing}. `, h("bdi", {}, result.name)),
      h("dd", {}, changes.join(" · ") || "–"),
    ];
  });
  const winners = match_winners?.map(
    (seat) => [...results, ...table.seats].find((it) => it.seat === seat)?.name ?? `#${seat}`,
  );
  const title = [
    tr("Round {number}", { number: round }),
    " · ",
    known ? titleOf(known, table) : inWords(game),
  ];
  const afresh = keptScores({ ...table, scores: rematch ?? [] }).map(([, name]) => name);
  return h(
    "section",
    {},
    // The list is newest first, so what followed a round stands above it.
    rematch && h("p.rematch", {}, `${tr("Rematch")}: ${afresh.join(" · ")}`),
    h("h3", {}, title),
    h("dl.facts", {}, lines),
    winners && h("p", {}, whoWon(winners)),
  );
}
