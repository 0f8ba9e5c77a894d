// The control for one action. Its `inputs` choose it, never the game.

import { inTab } from "../../api/storage.js";
import { card, isCard } from "../../art/cards.js";
import { suitSign } from "../../art/suits.js";
import { handPicker } from "../../felt/hand.js";
import { button, h } from "../../ui/dom.js";
import { shortName } from "../../ui/name.js";
import { tr } from "../../ui/texts.js";
import { inWords } from "../../ui/words.js";
import { amountForm } from "./amount.js";
import { choicesOf, Picker, takesCards } from "./card-picker.js";
import { askForInputs } from "./move-form.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Action, Input } from "../../client/index.js" */
/** @import { Child, Props } from "../../ui/dom.js" */

/**
 * @typedef {object} Offer An action, with the means to draw and send it.
 * @property {Session} session
 * @property {Action} action
 * @property {string} key Changes when the offer does, so that its buttons are new ones.
 * @property {(values?: object) => unknown} send
 */

/** @param {Offer} offer */
export function control(offer) {
  const { inputs, buttons, prompt } = offer.action;
  const [first, second] = inputs;
  const kinds = inputs.map((it) => it.kind).join(" ");
  if (kinds === "") return mover(offer, buttons[0]?.label ?? prompt, {}, { class: "primary" });
  const hand = handPicker(offer.session);
  const fromHand = hand.offers.find((it) => it.action === offer.action);
  if (fromHand) return hand.control(fromHand);
  if (takesCards(offer.action)) return cardChooser(offer);
  if (kinds === "choice") return chooser(offer, first);
  if (kinds === "seat")
    return asking(
      offer,
      seatButtons(offer, first, (seat) => ({ [first.field]: seat })),
    );
  if (kinds === "choice seat") return passer(offer, first, second);
  if (kinds === "split") return giver(offer, first);
  if (kinds === "number") return numberer(offer, first);
  return opener(offer, prompt, { class: "primary" });
}

/** @param {Offer} offer @param {Child} label @param {object} values @param {Props} props */
export const mover = ({ action, key, send }, label, values, props) =>
  button(label, () => send(values), {
    ...props,
    key: key + JSON.stringify(values),
    "data-action": action.action,
  });

/** Sends the action, after asking for its inputs if it has any. @param {Offer} offer @param {Child} label @param {Props} props */
export function opener(offer, label, props) {
  if (!offer.action.inputs.length) return mover(offer, label, {}, props);
  return button(label, () => askForInputs(offer.session, offer.action), { ...props, key: offer.key });
}

/** @param {Offer} offer @param {Child} buttons @param {Child} [beside] */
export function asking({ action, key }, buttons, beside) {
  const question = h("div.question", {}, h("p", {}, action.prompt), beside);
  return h(
    "div.ask",
    { key, role: "group", "aria-label": action.prompt },
    question,
    h("div.choices", {}, buttons),
  );
}

/** @param {Offer} offer @param {Input} input */
function chooser(offer, { field, choices = [] }) {
  const slots = offer.session.layout.areas.flatMap((it) => it.slots ?? []);
  const ruledOut = slots.filter((it) => it.mark === "ruled_out").map((it) => it.label);
  const buttons = choices.map((choice, at) => {
    const label = isCard(choice)
      ? card(choice)
      : [suitSign(choice), offer.action.buttons[at]?.label ?? inWords(choice)];
    const looks = ["choice", choices.length > 6 && "small", ruledOut.includes(choice) && "ruled_out"];
    return mover(offer, label, { [field]: choice }, { class: looks, value: choice });
  });
  return asking(offer, buttons);
}

/** @param {Offer} offer @param {Input} input @param {(seat: number) => object} valuesFor */
const seatButtons = (offer, { seats = [] }, valuesFor) =>
  seats.map((seat) =>
    mover(offer, shortName(offer.session.nameOf(seat)), valuesFor(seat), {
      class: seats.length > 6 ? "choice person small" : "choice person",
    }),
  );

/** What has been tapped so far, which outlasts a redraw but not its offer. @type {Map<string, import("./card-picker.js").Picks>} */
const picksByOffer = new Map();

/** For cards that are not in the hand, such as those of a market. @param {Offer} offer */
function cardChooser(offer) {
  const { session, action } = offer;
  /** @param {Action} it */
  const nameOf = (it) => JSON.stringify([session.table.id, it.turn, it.inputs]);
  const standing = session.actions.map(nameOf);
  for (const name of picksByOffer.keys()) if (!standing.includes(name)) picksByOffer.delete(name);
  const picks = picksByOffer.get(nameOf(action)) ?? Picker.nothing();
  picksByOffer.set(nameOf(action), picks);
  const picker = new Picker(choicesOf(action.inputs[0]), [offer], session.faces, picks, session.onChange);
  return picker.control(offer, picker.tray());
}

/** Something, such as a card, is picked and goes to a seat. @param {Offer} offer @param {Input} what @param {Input} whom */
function passer(offer, { field, choices = [] }, whom) {
  const stored = inTab.get("typed")?.[offer.key];
  const picked = choices.includes(stored) ? stored : choices[0];
  /** @param {string} choice */
  function pick(choice) {
    inTab.set("typed", { [offer.key]: choice });
    offer.session.onChange();
  }
  const things = choices.map((choice) =>
    button(isCard(choice) ? card(choice) : inWords(choice), () => pick(choice), {
      key: choice,
      class: "pick",
      "aria-pressed": String(choice === picked),
    }),
  );
  return asking(
    offer,
    seatButtons(offer, whom, (seat) => ({ [field]: picked, [whom.field]: seat })),
    things,
  );
}

/** @param {Offer} offer @param {Input} input */
function giver(offer, input) {
  const { field, total = 0, seats = [] } = input;
  const whole = seatButtons(offer, input, (to) => ({ [field]: [{ to, amount: total }] }));
  return asking(
    offer,
    whole,
    total > 1 && seats.length > 1 && opener(offer, tr("Split…"), { class: "split" }),
  );
}

/** @param {Offer} offer @param {Input} input */
function numberer(offer, input) {
  const { buttons, prompt, all_in } = offer.action;
  const most = (/** @type {string} */ look) =>
    mover(offer, buttons.at(-1)?.label ?? prompt, { [input.field]: input.max }, { class: look });
  return input.min === input.max ? most("primary") : [all_in && most("all-in"), amountForm(offer, input)];
}
