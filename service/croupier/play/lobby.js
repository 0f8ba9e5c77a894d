// The first screen: join a table, open one, or return to one.

import { codeIn, tableAddress } from "./address.js";
import { claimSeat, createTable, joinTable, memberships } from "./api/memberships.js";
import { inOwnWords, isRefusal } from "./api/refusal.js";
import { inBrowser } from "./api/storage.js";
import { card } from "./art/cards.js";
import { botNames } from "./ui/bot-names.js";
import { ask } from "./ui/dialog.js";
import { h } from "./ui/dom.js";
import { field, form, input, select, text } from "./ui/forms.js";
import { askedSettings, defaults, gamePicker, optionFields, withLabel } from "./ui/options.js";
import { language, tr } from "./ui/texts.js";

/** @import { Membership } from "./api/memberships.js" */
/** @import { GameList, Game } from "./client/index.js" */

// The API's defaults suit programs. People need time to follow a bot, and they mis-tap.
const SUGGESTED = { pause_ms: 1500, takebacks: true };

/** @type {Intl.DateTimeFormatOptions} */
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

/** @param {HTMLElement} app @param {GameList} catalog @param {string | null} code */
export function showLobby(app, catalog, code) {
  document.title = "Croupier";
  const fan = ["10S", "JH", "QC", "KD", "AS"].map((code) => card(code));
  app.replaceChildren(
    h(
      "main.lobby",
      {},
      h(
        "header.hero.baize",
        {},
        h("div.fan", { "aria-hidden": "true" }, fan),
        h("h1", {}, "Croupier"),
        h("p", {}, tr("It shuffles, deals and keeps the score. You bring the company.")),
      ),
      h("div.column", {}, yourTables(code, catalog), panel(tr("Join a table"), joinForm(code))),
      panel(tr("Open a table"), createForm(catalog)),
      h("footer", {}, h("a", { href: "/docs" }, tr("Build your own"))),
    ),
  );
  const name = app.querySelector("input[name=name]");
  if (code && name instanceof HTMLElement) name.focus();
}

/** @param {string} title @param {Node} content */
const panel = (title, content) => h("section.panel", { "aria-label": title }, h("h2", {}, title), content);

/** @param {Membership} membership @param {string} name */
function enter(membership, name) {
  if (name) inBrowser.set("name", name);
  location.hash = tableAddress(membership);
}

/** @param {string | null} code An invitation's, which hides the other tables. @param {GameList} catalog */
function yourTables(code, { games }) {
  const known = memberships().filter((it) => (it.token || it.claim) && (!code || it.code === codeIn(code)));
  const links = known.slice(0, 8).map((it) => h("li", {}, wayBack(it, games)));
  return links.length > 0 && panel(tr("Return to a table"), h("ul.tables", {}, links));
}

/** @param {Membership} membership @param {Game[]} games */
function wayBack(membership, games) {
  const { game, visited, label } = membership;
  const title = games.find((it) => it.id === game)?.title;
  const when = visited && new Date(visited).toLocaleString(language(), WHEN);
  return h(
    "a",
    { href: tableAddress(membership) },
    title && h("strong", {}, title),
    [label ?? labelOf(membership), when].filter(Boolean).join(" · "),
  );
}

/** @param {Membership} membership */
const labelOf = ({ code = "", name }) =>
  name ? tr("{code}, as {name}", { code, name }) : tr("{code}, as the host", { code });

/** @param {string | null} code */
function joinForm(code) {
  const before = memberships().find((it) => code && it.former && it.code === codeIn(code));
  const fields = [
    input(tr("Join code"), "code", {
      value: code ?? "",
      required: true,
      class: "code",
      autocapitalize: "characters",
      spellcheck: "false",
    }),
    input(tr("Your name"), "name", { value: before?.name ?? inBrowser.get("name"), required: true }),
  ];
  return form(fields, tr("Join"), async (data) => {
    const [code, name] = [codeIn(text(data, "code")), text(data, "name")];
    try {
      enter(await joinTable(code, name), name);
    } catch (error) {
      if (isRefusal(error, "name_taken")) return offerSeat(code, name);
      throw inOwnWords(error);
    }
  });
}

/** @param {string} code @param {string} name */
function offerSeat(code, name) {
  const choice = tr(
    "{name} is already at this table. If that is you, ask the table to let you carry on here. If not, close this and use another name.",
    { name },
  );
  ask(tr("Is that you?"), h("p", {}, choice), tr("Yes, that is me"), async (_, signal) => {
    try {
      enter(await claimSeat(code, name, undefined, signal), name);
    } catch (error) {
      throw inOwnWords(error);
    }
  });
}

/** @param {GameList} catalog */
function createForm({ games, settings }) {
  let game = games[0];
  let rules = optionFields(game.options, defaults(game.options));
  const asked = askedSettings(settings, false);
  const chosenSettings = optionFields(asked, { ...defaults(asked), ...SUGGESTED, language: language() });
  /** @param {Game} chosen */
  function choose(chosen) {
    game = chosen;
    const { node } = rules;
    rules = optionFields(game.options, defaults(game.options));
    node.replaceWith(rules.node);
  }

  const apiKey = input(tr("API key"), "api_key", { type: "password" });
  apiKey.hidden = true;
  const fields = [
    gamePicker(games, game.id, choose),
    h(
      "div.pair",
      {},
      input(tr("Your name"), "name", {
        value: inBrowser.get("name"),
        placeholder: tr("Empty if you only host"),
      }),
      input(tr("Bots"), "bots", { type: "number", min: 0, max: 19, value: 0 }),
    ),
    field(tr("Others playing on this device, one a line"), h("textarea", { name: "others", rows: 2 })),
    field(
      tr("Who is playing"),
      select(
        [
          ["friends", tr("Friends: anyone can run the table")],
          ["strangers", tr("Strangers: only the host runs it")],
        ],
        "friends",
        { name: "company" },
      ),
    ),
    h("details", {}, h("summary", {}, tr("House rules")), rules.node),
    h("details", {}, h("summary", {}, tr("Settings")), chosenSettings.node),
    apiKey,
  ];

  return form(fields, tr("Open the table"), async (data) => {
    const name = text(data, "name");
    const people = [name, ...text(data, "others").split("\n")].map((it) => it.trim()).filter(Boolean);
    const bots = botNames(Number(data.get("bots")), people);
    const body = {
      game: game.id,
      players: [...people.map((name) => ({ name })), ...bots.map((name) => ({ name, bot: true }))],
      rules: { [game.id]: rules.changesFrom(defaults(game.options)) },
      settings: {
        ...chosenSettings.changesFrom(defaults(asked)),
        friends: data.get("company") === "friends",
      },
    };
    try {
      enter(await createTable(body, name, text(data, "api_key")), name);
    } catch (error) {
      if (isRefusal(error, "unauthorized")) apiKey.hidden = false;
      throw inOwnWords(withLabel(error, [...game.options, ...asked]));
    }
  });
}
