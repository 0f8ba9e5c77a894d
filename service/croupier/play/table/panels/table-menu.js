// The table's game, rules and settings, and ending a round or the table.

import { LOBBY } from "../../address.js";
import { forget } from "../../api/memberships.js";
import { ask, openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { checkbox, field, input, select, text } from "../../ui/forms.js";
import { askedSettings, gamePicker, optionFields, valueInWords, withLabel } from "../../ui/options.js";
import { keptScores } from "../../ui/scores.js";
import { tr } from "../../ui/texts.js";
import { capital, titleOf } from "../../ui/words.js";
import { chimeSwitch } from "../chime.js";
import { showHistory } from "./history.js";
import { remove } from "./seat-menu.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Action, GameList, Game, Option } from "../../client/index.js" */
/** @import { Values } from "../../ui/options.js" */

/** @param {Session} session @param {GameList} catalog @param {Game} game */
export function tableMenu(session, catalog, game) {
  const { table, organises, playing, ownSeat } = session;
  const rules = Reflect.get(table.rules, game.id) ?? {};
  const settings = askedSettings(catalog.settings, table.settings.friends);
  const changeRules = () =>
    changeOptions(session, tr("House rules"), game.options, rules, (changes) => ({
      rules: { [game.id]: changes },
    }));
  const changeSettings = () =>
    changeOptions(session, tr("Settings"), settings, session.table.settings, (settings) => ({ settings }));
  const danger = { class: "danger" };
  const { commitment, next_commitment, cut, seed } = table.shuffle;
  openDialog(titleOf(game, table), [
    h(
      "div.buttons",
      {},
      button(tr("Past rounds"), () => showHistory(session, catalog)),
      organises &&
        !playing && [
          button(tr("Rematch"), () => rematch(session)),
          button(tr("Change game"), () => changeGame(session, catalog)),
          button(tr("Change house rules"), changeRules),
        ],
      organises && button(tr("Change settings"), changeSettings),
      organises && button(tr("Change the join code"), () => changeCode(session)),
      session.inControl && playing && button(tr("Abandon the round"), () => abandon(session), danger),
      ownSeat && button(tr("Leave the table"), () => remove(session, ownSeat), danger),
      session.isHost && button(tr("Close the table"), () => closeTable(session), danger),
    ),
    h("a.back", { href: LOBBY }, tr("All tables")),
    session.localSeats.length > 0 && chimeSwitch(),
    facts(tr("House rules"), labelled(game.options, rules)),
    facts(tr("Settings"), labelled(settings, table.settings)),
    facts(tr("Proof of the shuffle"), [
      [tr("This round’s seal"), commitment],
      [tr("Next round’s seal"), next_commitment],
      [tr("Cut"), cut],
      [tr("Seed"), seed],
    ]),
  ]);
}

/** @param {Option[]} options @param {Values} values */
const labelled = (options, values) =>
  options.map((it) => [capital(it.label), valueInWords(it, values[it.name])]);

/** @param {string} title @param {(string | undefined)[][]} pairs */
function facts(title, pairs) {
  const lines = pairs.map(([name, value]) => value && [h("dt", {}, name), h("dd", {}, value)]);
  return h("details", {}, h("summary", {}, title), h("dl.facts", {}, lines));
}

/** @param {Session} session @param {GameList} catalog */
export function changeGame(session, { games }) {
  const titled = games.map((game) => ({ ...game, title: titleOf(game, session.table) }));
  ask(tr("Change game"), gamePicker(titled, session.table.game), tr("Save"), (data, signal) =>
    session.change("PATCH", "", { game: text(data, "game") }, signal),
  );
}

/**
 * @param {Session} session @param {string} title @param {Option[]} options @param {Values} before
 * @param {(changes: Values) => object} bodyOf
 */
function changeOptions(session, title, options, before, bodyOf) {
  const fields = optionFields(options, before);
  ask(title, fields.node, tr("Save"), (_, signal) =>
    session.change("PATCH", "", bodyOf(fields.changesFrom(before)), signal).catch((error) => {
      throw withLabel(error, options);
    }),
  );
}

/** @param {Session} session */
function changeCode(session) {
  const warning = h(
    "p",
    {},
    tr("The old code and its links stop working. Everyone who has a seat keeps it."),
  );
  ask(tr("Change the join code"), warning, tr("Save"), (_, signal) =>
    session.change("POST", "/join_code", undefined, signal),
  );
}

/** @param {Session} session */
function rematch(session) {
  const scores = keptScores(session.table);
  const fields = [
    h("p", {}, tr("Choose which scores start afresh.")),
    scores.map(([score, name]) => checkbox(name, score, true)),
    scores.some(([score]) => score === "chips") &&
      session.table.seats.some((seat) => seat.net) &&
      h("p.warning", {}, tr("Fresh chips also clear who pays whom, so settle up first.")),
  ];
  ask(tr("Rematch"), fields, tr("Start afresh"), (data, signal) =>
    session.change("POST", "/rematch", Object.fromEntries(scores.map(([it]) => [it, data.has(it)])), signal),
  );
}

/** @param {Session} session @param {Action} start */
export function startOptions(session, start) {
  /** @type {[number, string][]} */
  const seats = session.present.filter((seat) => seat.status === "in").map((seat) => [seat.seat, seat.label]);
  const fields = [
    field(
      tr("Dealer"),
      select([["", tr("Whoever is due")], ["house", tr("The house, if the game allows")], ...seats], "", {
        name: "dealer",
      }),
    ),
    h(
      "small",
      {},
      tr(
        "In a game that the house usually deals, a named dealer only deals: they get no cards and do not drink.",
      ),
    ),
    input(tr("Cut: any text, to be mixed into the shuffle"), "cut"),
  ];
  ask(tr("Dealer and cut"), fields, start.prompt, (data, signal) => {
    const dealer = text(data, "dealer");
    const who = dealer === "house" ? { house_deals: true } : dealer ? { dealer: Number(dealer) } : {};
    return session.move(start, { ...who, cut: data.get("cut") }, signal);
  });
}

/** @param {Session} session */
function abandon(session) {
  const warning = h("p", {}, tr("It ends at once, for everyone."));
  // A host who plays against other devices asks as its seat, and so cannot take back its own wager either.
  const isAlone = session.present.every((it) => it.bot || session.isLocal(it.seat));
  const body = { seat: isAlone ? undefined : session.ownSeat?.seat };
  ask(tr("Abandon the round"), warning, tr("Abandon"), (_, signal) =>
    session.change("POST", "/abandon", body, signal),
  );
}

/** @param {Session} session */
function closeTable(session) {
  const warning = h("p", {}, tr("The scores and the log go with it, for everyone."));
  ask(tr("Close the table"), warning, tr("Close for good"), async (_, signal) => {
    await session.request("DELETE", "", { signal });
    forget(session.membership);
    location.hash = LOBBY;
  });
}
