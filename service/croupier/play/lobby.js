// The first screen: join a table, open one, or return to one.

import { tableAddress } from "./address.js";
import { Refusal } from "./api/client.js";
import { createTable, joinTable, memberships } from "./api/memberships.js";
import { inBrowser } from "./api/storage.js";
import { card } from "./art/cards.js";
import { botNames } from "./ui/bot-names.js";
import { h } from "./ui/dom.js";
import { field, form, input, text } from "./ui/forms.js";
import { changedOptions, defaults, gamePicker, optionFields } from "./ui/options.js";

/** @import { Membership } from "./api/memberships.js" */
/** @import { Catalog, Game } from "./api/types.js" */

// The API's default is no pause, and bots that answer at once are hard to follow on a screen.
const SUGGESTED = { pause_ms: 1000 };

/** @param {HTMLElement} app @param {Catalog} catalog @param {string | null} code */
export function showLobby(app, catalog, code) {
  document.title = "Croupier";
  const fan = ["10S", "JH", "QC", "KD", "AS"].map((code) => card(code));
  app.append(
    h(
      "main.lobby",
      {},
      h(
        "header.hero.baize",
        {},
        h("div.fan", { "aria-hidden": "true" }, fan),
        h("h1", {}, "Croupier"),
        h("p", {}, "It shuffles, deals and keeps the score. You bring the company."),
      ),
      h("div.column", {}, yourTables(code), panel("Join a table", joinForm(code))),
      panel("Open a table", createForm(catalog)),
      h("footer", {}, "This page uses only the public API. ", h("a", { href: "/docs" }, "Build your own")),
    ),
  );
  const name = app.querySelector("input[name=name]");
  if (code && name instanceof HTMLElement) name.focus();
  return () => {};
}

/** @param {string} title @param {Node} content */
const panel = (title, content) => h("section.panel", { "aria-label": title }, h("h2", {}, title), content);

/** @param {Membership} membership @param {string} name */
function enter(membership, name) {
  if (name) inBrowser.set("name", name);
  location.hash = tableAddress(membership);
}

/** @param {string | null} code An invitation's, which hides the other tables. */
function yourTables(code) {
  const known = memberships().filter((it) => it.label?.startsWith(code?.toUpperCase() ?? ""));
  const links = known.slice(0, 8).map((it) => h("li", {}, h("a", { href: tableAddress(it) }, it.label)));
  return links.length > 0 && panel("Return to a table", h("ul.tables", {}, links));
}

/** @param {string | null} code */
function joinForm(code) {
  const fields = [
    input("Join code", "code", {
      value: code ?? "",
      required: true,
      class: "code",
      autocapitalize: "characters",
      spellcheck: "false",
    }),
    input("Your name", "name", { value: inBrowser.get("name"), required: true }),
  ];
  return form(fields, "Join", async (data) => {
    const name = text(data, "name");
    enter(await joinTable(text(data, "code"), name), name);
  });
}

/** @param {Catalog} catalog */
function createForm({ games, settings }) {
  let game = games[0];
  const rules = h("div");
  /** @param {Game} chosen */
  function choose(chosen) {
    game = chosen;
    rules.replaceChildren(...optionFields("rules", game.options, defaults(game.options)));
  }
  choose(game);

  const apiKey = input("API key", "api_key", { type: "password" });
  apiKey.hidden = true;
  const fields = [
    gamePicker(games, game.id, choose),
    h(
      "div.pair",
      {},
      input("Your name", "name", { value: inBrowser.get("name"), placeholder: "Empty if you only host" }),
      input("Bots", "bots", { type: "number", min: 0, max: 19, value: 0 }),
    ),
    field("Others playing on this device, one a line", h("textarea", { name: "others", rows: 2 })),
    h("details", {}, h("summary", {}, "House rules"), rules),
    h(
      "details",
      {},
      h("summary", {}, "Settings"),
      optionFields("settings", settings, { ...defaults(settings), ...SUGGESTED }),
    ),
    apiKey,
  ];

  return form(fields, "Open the table", async (data) => {
    const name = text(data, "name");
    const people = [name, ...text(data, "others").split("\n")].map((it) => it.trim()).filter(Boolean);
    const bots = botNames(Number(data.get("bots")), people);
    const body = {
      game: game.id,
      players: [...people.map((name) => ({ name })), ...bots.map((name) => ({ name, bot: true }))],
      rules: { [game.id]: changedOptions(data, "rules", game.options, defaults(game.options)) },
      settings: changedOptions(data, "settings", settings, defaults(settings)),
    };
    try {
      enter(await createTable(body, name, text(data, "api_key")), name);
    } catch (error) {
      if (error instanceof Refusal && error.code === "unauthorized") apiKey.hidden = false;
      throw error;
    }
  });
}
