// Form fields for games, house rules and settings, built from GET /v1/games.

import { fieldOf } from "../api/refusal.js";
import { button, h } from "./dom.js";
import { select } from "./forms.js";
import { figure, tr } from "./texts.js";
import { capital, unitOf } from "./words.js";

/** @import { Game, Option } from "../client/index.js" */
/** @typedef {Record<string, any>} Values */
/** @typedef {{node: HTMLElement, read: () => any}} Control An empty one reads null, which is the default. */

// These are for programs, or the lobby asks about them in its own words.
const UNASKED = ["test", "app_only", "keep_seats", "friends"];

// The API counts this one in milliseconds, and people count in seconds.
const PAUSE = "pause_ms";

// Its default is an English word, which stands for the usual one in any language.
const UNIT = "unit";

let controls = 0;

/** @param {Option[]} settings @param {boolean} friends */
export const askedSettings = (settings, friends) =>
  settings.filter(({ name }) => !UNASKED.includes(name) && !(friends && name === "shared_control"));

/** @param {Option} option */
const defaultOf = ({ integer, boolean, string, array }) =>
  array?.default_json ? JSON.parse(array.default_json) : (integer ?? boolean ?? string)?.default;

/** @param {Option[]} options @returns {Values} */
export const defaults = (options) => Object.fromEntries(options.map((it) => [it.name, defaultOf(it)]));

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
      h(
        "small",
        {},
        game.min_players === game.max_players
          ? tr("Players: {count}", { count: game.min_players })
          : tr("{least} to {most} players", { least: game.min_players, most: game.max_players }),
      ),
      h("span.summary", {}, game.summary),
    ),
  );
  return h("fieldset.games", {}, h("legend", {}, tr("Game")), choices);
}

/** @param {Option[]} options @param {Values} values */
export function optionFields(options, values) {
  const fields = options.map((option) => {
    const id = `option-${controls++}`;
    const { node, read } = control(option, values[option.name]);
    node.id = id;
    node.setAttribute("aria-describedby", `${id}-help`);
    const words = option.name === PAUSE ? tr("How many seconds bots and automatic deals wait.") : option.help;
    const help = h("small", { id: `${id}-help` }, words);
    return {
      name: option.name,
      read,
      node: h("div.option", {}, h("label", { for: id }, capital(option.label)), node, help),
    };
  });
  const entries = () => fields.map(({ name, read }) => [name, read()]);
  return {
    node: h(
      "div.options",
      {},
      fields.map((it) => it.node),
    ),
    read: () => Object.fromEntries(entries().filter(([, value]) => value !== null)),
    /** @param {Values} before */
    changesFrom: (before) =>
      Object.fromEntries(
        entries().filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(before[name] ?? null)),
      ),
  };
}

/** @param {Option} option @param {any} value @returns {Control} */
function control(option, value) {
  const { integer, boolean, string, array, object, values, required } = option;
  if (option.name === PAUSE && integer) return seconds(integer, value);
  if (option.name === UNIT && string) return unit(string, value);
  if (array) return list(option.label, array, value ?? []);
  if (object) return optionFields(object.options, value ?? {});
  if (boolean?.default !== undefined) {
    const node = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox", checked: value === true }));
    return { node, read: () => node.checked };
  }
  /** @type {[string, string][] | undefined} */
  const choices = boolean
    ? [
        ["true", tr("Yes")],
        ["false", tr("No")],
      ]
    : values?.map((it) => [it.value, capital(it.label)]);
  const mayBeEmpty = !required && !defaultOf(option);
  const limits = integer
    ? { type: "number", min: integer.min, max: integer.max }
    : { maxlength: string?.max_length };
  const node = /** @type {HTMLInputElement} */ (
    choices
      ? select(mayBeEmpty ? [["", tr("As usual")], ...choices] : choices, value ?? "", {})
      : h("input", { ...limits, value, required })
  );
  function read() {
    const typed = node.value.trim();
    if (typed === "") return value === "" ? "" : null;
    return boolean ? typed === "true" : integer ? Number(typed) : typed;
  }
  return { node, read };
}

/** @param {NonNullable<Option["integer"]>} limits @param {number} milliseconds @returns {Control} */
function seconds({ max }, milliseconds) {
  const props = { type: "number", step: "any", min: 0, max: max && max / 1000, value: milliseconds / 1000 };
  const node = /** @type {HTMLInputElement} */ (h("input", props));
  return { node, read: () => (node.value === "" ? null : Math.round(node.valueAsNumber * 1000)) };
}

/** @param {NonNullable<Option["string"]>} limits @param {string} word @returns {Control} */
function unit({ default: usual, max_length }, word) {
  const translated = unitOf({ unit: usual });
  const props = { maxlength: max_length, value: word === usual ? translated : word };
  const node = /** @type {HTMLInputElement} */ (h("input", props));
  return { node, read: () => (["", translated].includes(node.value.trim()) ? usual : node.value.trim()) };
}

/** @param {string} label @param {NonNullable<Option["array"]>} array @param {unknown[]} values @returns {Control} */
function list(label, { item, max_items = Number.POSITIVE_INFINITY }, values) {
  /** @type {Set<Control>} */
  const entries = new Set();
  const more = button(tr("Add"), () => add(undefined));
  const node = h("div.list", { role: "group", "aria-label": label }, more);
  /** @param {unknown} value */
  function add(value) {
    const entry = control(item, value);
    const row = h("div.entry", {}, entry.node, button(tr("Remove"), remove, { class: "quiet" }));
    function remove() {
      entries.delete(entry);
      row.remove();
      more.hidden = false;
    }
    entries.add(entry);
    more.before(row);
    more.hidden = entries.size >= max_items;
  }
  values.forEach(add);
  return { node, read: () => (entries.size ? [...entries].map((entry) => entry.read()) : null) };
}

/** A refusal names a field as programs know it. @param {unknown} error @param {Option[]} options */
export function withLabel(error, options) {
  const path = fieldOf(error)?.split(/[.[]/) ?? [];
  const option = options.find(({ name }) => path.includes(name));
  return option
    ? new Error(tr("“{label}” does not go with the other choices.", { label: capital(option.label) }))
    : error;
}

/** @param {Option} option @param {any} value @returns {string} */
export function valueInWords({ name, array, object, values }, value) {
  if (value === undefined) return tr("As usual");
  if (name === PAUSE) return `${figure(value / 1000)} s`;
  if (name === UNIT) return unitOf({ unit: value });
  if (typeof value === "boolean") return value ? tr("Yes") : tr("No");
  if (array) return value.map((/** @type {unknown} */ it) => valueInWords(array.item, it)).join("; ");
  if (object) {
    const given = object.options.filter(({ name }) => name in value);
    return given.map((it) => valueInWords(it, value[it.name])).join(": ");
  }
  return values?.find((it) => it.value === String(value))?.label ?? String(value);
}
