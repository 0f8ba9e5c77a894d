// Choosing some of a `cards` input's `choices` by tapping them.

import { cardName, cornerOf, faceText, isCard, rankOf } from "../../art/cards.js";
import { button, h } from "../../ui/dom.js";
import { tr } from "../../ui/texts.js";
import { inWords } from "../../ui/words.js";

/** @import { Action, Face, Input } from "../../api/types.js" */

/** @typedef {{places: number[], choice?: string}} Picks Cards go by their place in `choices`, which may hold copies. */

/** @type {Record<string, (code: string) => string>} */
const ALIKE = {
  rank: (code) => (isCard(code) ? rankOf(code) : code),
  suit: (code) => (isCard(code) ? code.slice(-1) : ""),
};

/** @param {Input} input @param {string[]} cards */
export function fits({ min = 0, max = 0, same = "" }, cards) {
  const kinds = new Set(cards.map((code) => ALIKE[same]?.(code)));
  return min <= cards.length && cards.length <= max && kinds.size < 2;
}

/** @param {Input} input @param {Picks} picks */
export const picked = ({ choices = [] }, { places }) => places.map((at) => choices[at]);

/** @param {Picks} picks @param {number} at */
export function toggle(picks, at) {
  picks.places = picks.places.includes(at) ? picks.places.filter((it) => it !== at) : [...picks.places, at];
}

/** @param {Input} input @param {Face[]} faces @param {Picks | undefined} picks @param {(at: number) => unknown} onTap */
export const tiles = ({ choices = [] }, faces, picks, onTap) =>
  h(
    "div.tiles",
    {},
    choices.map((code, at) =>
      button(isCard(code) ? cornerOf(code) : faceText(code, faces), () => onTap(at), {
        key: `${at} ${code}`,
        class: isCard(code) ? "tile" : "tile worded",
        "data-card": code,
        "aria-label": isCard(code) && cardName(code),
        "aria-pressed": picks && String(picks.places.includes(at)),
      }),
    ),
  );

/** @param {Action} action */
export const suitsPicker = ({ inputs }) => /^cards( choice)?$/.test(inputs.map((it) => it.kind).join(" "));

/**
 * The whole control for an action that takes cards, and perhaps a choice such as the rank to claim.
 * @param {{action: Action, key: string, send: (values: object) => unknown}} offer
 * @param {Face[]} faces @param {Picks} picks Changed in place. @param {() => void} onChange
 */
export function cardPicker({ action, key, send }, faces, picks, onChange) {
  const [input, second] = action.inputs;
  const { choices = [], min, max } = input;
  const options = second?.choices ?? [];
  const isAsked = options.length > 1;
  const choice = isAsked ? picks.choice : options[0];
  /** @param {string[]} cards */
  const sendCards = (cards) => send({ [input.field]: cards, ...(second && { [second.field]: choice }) });
  const atOneTap = max === 1 && !isAsked;

  /** @param {number} at */
  function tap(at) {
    if (atOneTap) return sendCards([choices[at]]);
    if (max === 1) picks.places = picks.places.filter((it) => it === at);
    toggle(picks, at);
    onChange();
  }
  /** @param {string} option */
  function optionButton(option) {
    function choose() {
      picks.choice = option;
      onChange();
    }
    const label = isCard(option) ? cornerOf(option) : faceText(option, faces);
    return button(label, choose, { key: option, "aria-pressed": String(option === choice) });
  }
  const cards = picked(input, picks);
  const sender = button(atOneTap ? tr("No cards") : tr("Send"), () => sendCards(cards), {
    class: "primary",
    "data-action": action.action,
    disabled: !fits(input, cards) || (isAsked && choice === undefined),
  });
  return h(
    "div.picker",
    { key, role: "group", "aria-label": action.prompt },
    h(
      "div.question",
      {},
      h("p", {}, action.prompt, action.help && h("small", {}, action.help)),
      !(atOneTap && min) && sender,
    ),
    tiles(input, faces, atOneTap ? undefined : picks, tap),
    isAsked &&
      h("div.tiles", { role: "group", "aria-label": inWords(second.field) }, options.map(optionButton)),
  );
}
