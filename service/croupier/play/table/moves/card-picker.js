// Choosing cards for a move by tapping them. A tap only picks, since a card that has been played stays played.

import { anyCard, boldFace, cornerOf, faceText, isCard, rankOf } from "../../art/cards.js";
import { button, h } from "../../ui/dom.js";
import { tr } from "../../ui/texts.js";
import { inWords } from "../../ui/words.js";

/** @import { Action, Face, Input } from "../../client/index.js" */

/** @typedef {{code: string, mark?: string}} Shown */
/** @typedef {{places: number[], choice?: string}} Picks Cards go by their place, since there may be copies. */
/** @typedef {{action: Action, send: (values: object) => unknown}} Offer */

/** @type {Record<string, (code: string) => string>} */
const ALIKE = {
  rank: (code) => (isCard(code) ? rankOf(code) : code),
  suit: (code) => (isCard(code) ? code.slice(-1) : ""),
};

/** @param {Input} input */
const sizes = ({ kind, min = 0, max = 0 }) => (kind === "choice" ? [1, 1] : [min, max]);

/** @param {Input} input @param {string[]} cards */
export function fits(input, cards) {
  const [least, most] = sizes(input);
  const kinds = new Set(cards.map((code) => ALIKE[input.same ?? ""]?.(code)));
  const isOffered = cards.every((code) => input.choices?.includes(code));
  return isOffered && least <= cards.length && cards.length <= most && kinds.size < 2;
}

/** @param {Input} input @returns {Shown[]} */
export const choicesOf = ({ choices = [] }) => choices.map((code) => ({ code }));

/** Whether it takes cards, and perhaps a choice such as the rank to claim. @param {Action} action */
export const takesCards = ({ inputs }) => /^cards( choice)?$/.test(inputs.map((it) => it.kind).join(" "));

/** Whether it can be answered by tapping some of those cards. @param {Action} action @param {Shown[]} cards */
export function picksFrom(action, cards) {
  const [first, second] = action.inputs;
  if (!takesCards(action) && (first?.kind !== "choice" || second)) return false;
  return cards.length > 0 && (first.choices ?? []).every((code) => cards.some((it) => it.code === code));
}

/** Some cards, and the moves that take them. The moves share one selection. */
export class Picker {
  /** @returns {Picks} */
  static nothing = () => ({ places: [] });

  /**
   * @param {Shown[]} cards @param {Offer[]} offers @param {Face[]} faces
   * @param {Picks} picks Changed in place. @param {() => void} onChange
   */
  constructor(cards, offers, faces, picks, onChange) {
    this.cards = cards;
    this.offers = offers;
    this.faces = faces;
    this.picks = picks;
    this.onChange = onChange;
  }

  get picked() {
    return this.picks.places.map((at) => this.cards[at].code);
  }

  /** The cards. @param {Input[]} [inputs] What they may be chosen for. */
  tray(inputs = this.offers.map((it) => it.action.inputs[0])) {
    const drawn = this.cards.map(({ code, mark }, at) => {
      const face = anyCard(code, this.faces, mark, boldFace);
      const key = `${code} ${this.cards.slice(0, at).filter((it) => it.code === code).length}`;
      if (!inputs.length) return h("span.held", { key }, face);
      return button(face, () => this.#tap(at, inputs), {
        key,
        class: "held",
        disabled: !inputs.some((it) => it.choices?.includes(code)),
        "aria-pressed": String(this.picks.places.includes(at)),
      });
    });
    return h("div.tray", { "data-pick": true }, drawn);
  }

  /** What is asked, and the button that sends the picked cards. @param {Offer} offer @param {Node} [tray] */
  control(offer, tray) {
    const { action } = offer;
    const [input, second] = action.inputs;
    const options = optionsOf(offer);
    const isReady = fits(input, this.picked) && (!options[1] || options.includes(this.picks.choice ?? ""));
    const label = this.offers[1]
      ? action.prompt
      : isReady && !this.picked.length
        ? tr("No cards")
        : tr("Send");
    const sender = button(label, () => this.#send(offer), {
      key: [action.action, action.turn].join(),
      class: "primary",
      "data-action": action.action,
      disabled: !isReady,
    });
    // Several moves are told apart by their buttons, and need the room.
    if (this.offers[1] && !options[1]) return sender;
    const hint = action.help ?? tr("Tap cards to pick them.");
    return h(
      "div.picker",
      { key: [action.action, action.turn].join(), role: "group", "aria-label": action.prompt },
      h("div.question", {}, h("p", {}, action.prompt, h("small", {}, hint)), sender),
      tray,
      options[1] &&
        h(
          "div.second-choice",
          { role: "group", "aria-label": inWords(second.field), "data-pick": true },
          options.map((it) => this.#option(it)),
        ),
    );
  }

  /** @param {number} at @param {Input[]} inputs */
  #tap(at, inputs) {
    const { places } = this.picks;
    const others = inputs.every((it) => sizes(it)[1] === 1) ? [] : places.filter((it) => it !== at);
    this.picks.places = places.includes(at) ? others : [...others, at];
    this.onChange();
  }

  /** @param {Offer} offer */
  #send(offer) {
    const cards = this.picked;
    const [input, second] = offer.action.inputs;
    const [only, other] = optionsOf(offer);
    return offer.send({
      [input.field]: input.kind === "choice" ? cards[0] : cards,
      ...(second && { [second.field]: other ? this.picks.choice : only }),
    });
  }

  /** @param {string} option */
  #option(option) {
    const choose = () => {
      this.picks.choice = option;
      this.onChange();
    };
    const label = isCard(option) ? cornerOf(option) : faceText(option, this.faces);
    return button(label, choose, { key: option, "aria-pressed": String(option === this.picks.choice) });
  }
}

/** @param {Offer} offer */
const optionsOf = ({ action }) => action.inputs[1]?.choices ?? [];
