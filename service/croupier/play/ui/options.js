// Form fields for games, house rules and settings, built from GET /v1/games.

import { h } from "./dom.js";
import { select, text } from "./forms.js";
import { described, inWords } from "./words.js";

/** @import { Game, Option, Value, Values } from "../api/types.js" */

/** @param {Option} option */
const defaultOf = (option) => (option.integer ?? option.boolean ?? option.string)?.default;

/** @param {Option[]} options @returns {Values} */
export const defaults = (options) => Object.fromEntries(options.map((it) => [it.name, defaultOf(it)]));

/** @param {Option} option */
const isTick = (option) => option.boolean?.default !== undefined;

/** @param {Game} game */
export const playerCount = (game) => `${game.min_players} to ${game.max_players} players`;

/** @param {Game[]} games @param {string} chosen @param {(game: Game) => void} [onChoose] */
export function gamePicker(games, chosen, onChoose) {
  const choices = games.map((game) =>
    h(
      "label.game",
      {},
      h("input", {
        type: "radio",
        name: "game",
        value: game.id,
        checked: game.id === chosen,
        onchange: () => onChoose?.(game),
      }),
      h("strong", {}, game.title),
      h("small", {}, playerCount(game)),
      h("span.summary", {}, game.summary),
    ),
  );
  return h("fieldset.games", {}, h("legend", {}, "Game"), choices);
}

/** @param {string} group @param {Option[]} options @param {Values} values */
export function optionFields(group, options, values) {
  return options.map((option) => {
    const id = `${group}.${option.name}`;
    return h(
      "div.option",
      {},
      h("label", { for: id }, inWords(option.name)),
      control(option, values[option.name], { id, name: id, "aria-describedby": `${id}.help` }),
      h("small", { id: `${id}.help` }, described(option.description)),
    );
  });
}

/** @param {Option} option @param {Value | undefined} value @param {import("./dom.js").Props} props */
function control(option, value, props) {
  const { integer, string } = option;
  const choices = integer?.choices ?? string?.choices;
  if (choices)
    return select(
      choices.map((choice) => [choice, inWords(choice)]),
      value,
      props,
    );
  if (isTick(option)) return h("input", { ...props, type: "checkbox", checked: value === true });
  if (option.boolean)
    return select(
      [
        ["", "Default"],
        ["true", "Yes"],
        ["false", "No"],
      ],
      value ?? "",
      props,
    );
  if (integer) return h("input", { ...props, type: "number", min: integer.min, max: integer.max, value });
  return h("input", { ...props, value, maxlength: string?.max_length });
}

/**
 * The options that differ from `before`. An emptied field is null, which restores the default.
 * @param {FormData} data @param {string} group @param {Option[]} options @param {Values} before
 */
export function changedOptions(data, group, options, before) {
  const entries = options.map((option) => {
    const value = read(option, text(data, `${group}.${option.name}`));
    return /** @type {const} */ ([option.name, value]);
  });
  return Object.fromEntries(entries.filter(([name, value]) => value !== (before[name] ?? null)));
}

/** @param {Option} option @param {string} typed */
function read(option, typed) {
  if (isTick(option)) return typed !== "";
  if (typed === "") return null;
  if (option.boolean) return typed === "true";
  return option.integer ? Number(typed) : typed;
}
