// The table's game, rules and settings, and ending a round or the table.

import { LOBBY } from "../address.js";
import { forget } from "../api/memberships.js";
import { ask, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { field, input, select, text } from "../ui/forms.js";
import { changedOptions, gamePicker, optionFields } from "../ui/options.js";
import { inWords } from "../ui/words.js";

/** @import { Session } from "../api/session.js" */
/** @import { Action, Catalog, Game, Values } from "../api/types.js" */

/** @param {Session} session @param {Catalog} catalog @param {Game} game */
export function tableMenu(session, catalog, game) {
  const { table, isHost, playing } = session;
  openDialog(game.title, [
    h("p", {}, game.summary),
    h(
      "div.buttons",
      {},
      isHost &&
        !playing && [
          button("Change game", () => changeGame(session, catalog)),
          button("Change house rules", () => changeRules(session, game)),
        ],
      isHost && button("Change settings", () => changeSettings(session, catalog)),
      session.inControl &&
        playing &&
        button("Abandon the round", () => abandon(session), { class: "danger" }),
      isHost && button("Close the table", () => closeTable(session), { class: "danger" }),
    ),
    facts("House rules", table.rules[game.id] ?? {}),
    facts("Settings", table.settings),
    facts("Proof of the shuffle", table.shuffle),
  ]);
}

/** @param {string} title @param {Values} values */
function facts(title, values) {
  const lines = Object.entries(values).map(([name, value]) => [
    h("dt", {}, inWords(name)),
    h("dd", {}, typeof value === "boolean" ? (value ? "yes" : "no") : value),
  ]);
  return h("details", {}, h("summary", {}, title), h("dl.facts", {}, lines));
}

/** @param {Session} session @param {Catalog} catalog */
export function changeGame(session, { games }) {
  ask("Change game", gamePicker(games, session.table.game), "Save", (data) =>
    session.change("PATCH", "", { game: text(data, "game") }),
  );
}

/** @param {Session} session @param {Game} game */
function changeRules(session, { id, options }) {
  const before = session.table.rules[id] ?? {};
  ask("House rules", h("div", {}, optionFields("rules", options, before)), "Save", (data) =>
    session.change("PATCH", "", { rules: { [id]: changedOptions(data, "rules", options, before) } }),
  );
}

/** @param {Session} session @param {Catalog} catalog */
function changeSettings(session, { settings }) {
  const before = session.table.settings;
  ask("Settings", h("div", {}, optionFields("settings", settings, before)), "Save", (data) =>
    session.change("PATCH", "", { settings: changedOptions(data, "settings", settings, before) }),
  );
}

/** @param {Session} session @param {Action} start */
export function startOptions(session, start) {
  /** @type {[number, string][]} */
  const seats = session.present.filter((seat) => seat.status === "in").map((seat) => [seat.seat, seat.name]);
  const fields = [
    field(
      "Dealer",
      select([["", "Whoever is due"], ["house", "The house, if the game allows"], ...seats], "", {
        name: "dealer",
      }),
    ),
    input("Cut: any text, to be mixed into the shuffle", "cut"),
  ];
  ask("Dealer and cut", fields, start.prompt, (data) => {
    const dealer = text(data, "dealer");
    const who = dealer === "house" ? { house_deals: true } : dealer ? { dealer: Number(dealer) } : {};
    return session.move(start, { ...who, cut: data.get("cut") });
  });
}

/** @param {Session} session */
function abandon(session) {
  const warning = h("p", {}, "It ends at once, for everyone.");
  ask("Abandon the round?", warning, "Abandon", () => session.change("POST", "/abandon"));
}

/** @param {Session} session */
function closeTable(session) {
  ask(
    "Close the table?",
    h("p", {}, "The ledger and the log go with it, for everyone."),
    "Close for good",
    async () => {
      await session.quit("");
      forget(session.membership);
      location.hash = LOBBY;
    },
  );
}
