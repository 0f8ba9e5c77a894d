// Turns `actions` into controls. The fields of an action choose its control, never the game.

import { inTab } from "../api/storage.js";
import { card } from "../art/cards.js";
import { suitSign } from "../art/suits.js";
import { button, h } from "../ui/dom.js";
import { input } from "../ui/forms.js";
import { notify, reporting } from "../ui/notice.js";
import { figure, inWords } from "../ui/words.js";

/** @import { Session } from "../api/session.js" */
/** @import { Action } from "../api/types.js" */
/** @import { Child, Props } from "../ui/dom.js" */

/**
 * @typedef {object} Offer An action, with the means to draw and send it.
 * @property {Action} action
 * @property {string} key Changes when the offer does, which clears what was typed.
 * @property {(seat: number) => string} nameOf
 * @property {(values?: object) => unknown} send
 */

/** @param {Session} session */
export function moves(session) {
  const { actions, id, round, waiting_for } = session.table;
  return [...new Set(actions.map((action) => action.seat))].map((seat) => {
    const controls = actions
      .filter((action) => action.seat === seat)
      .map((action) =>
        control({
          action,
          key: [id, round, seat, action.action, action.min, action.max, action.amount].join(),
          nameOf: (seat) => session.nameOf(seat),
          send(values) {
            inTab.set("typed", undefined);
            return reporting(session.move(action, values));
          },
        }),
      );
    const several = seat !== undefined && waiting_for.length > 1 && session.isHost;
    return h(
      "div.moves",
      { key: String(seat), "data-seat": seat },
      several && h("bdi.whose", {}, session.nameOf(seat)),
      controls,
    );
  });
}

/** @param {Offer} offer */
function control(offer) {
  const { action, prompt, choices, cards, targets, amount, min, max } = offer.action;
  if (choices) return chooser(offer, choices);
  if (cards && targets) return passer(offer, cards, targets);
  if (amount !== undefined && targets) return giver(offer, amount, targets);
  if (min !== undefined && max !== undefined && min < max) return amountForm(offer, min, max);
  return mover(offer, prompt, {}, { key: action, class: "primary" });
}

/**
 * The reply can beat the second half of a double tap, which would then land on the next move.
 * @param {MouseEvent} event
 */
const isSecondTap = (event) => event.detail > 0 && event.detail % 2 === 0;

/** @param {string} label @param {Props} [props] */
function submitter(label, props) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (isSecondTap(event)) event.preventDefault();
  }
  return h("button.primary", { ...props, type: "submit", onclick }, label);
}

/** @param {Offer} offer @param {Child} label @param {object} values @param {Props} props */
function mover({ action, send }, label, values, props) {
  const onclick = (/** @type {MouseEvent} */ event) => isSecondTap(event) || send(values);
  return button(label, onclick, { ...props, "data-action": action.action });
}

/** @param {Offer} offer @param {Child} content */
const asking = ({ action, key }, content) =>
  h("div.ask", { key, role: "group", "aria-label": action.prompt }, h("p", {}, action.prompt), content);

/** The answer goes in a field named after the action, as in `guess`. @param {Offer} offer @param {string[]} choices */
function chooser(offer, choices) {
  const buttons = choices.map((choice) =>
    mover(
      offer,
      [suitSign(choice), inWords(choice)],
      { [offer.action.action]: choice },
      { key: choice, class: "choice", value: choice },
    ),
  );
  return asking(offer, h("div.choices", { class: choices.length > 6 && "many" }, buttons));
}

/** @param {Offer} offer @param {string[]} cards @param {number[]} targets */
function passer(offer, cards, targets) {
  const rows = cards.map((code) =>
    h(
      "div.choices",
      { key: code },
      card(code),
      targets.map((to) =>
        mover(offer, `To ${offer.nameOf(to)}`, { card: code, to }, { key: to, class: "choice" }),
      ),
    ),
  );
  return asking(offer, rows);
}

/** @param {Offer} offer @param {number} amount @param {number[]} targets */
function giver(offer, amount, targets) {
  const whole = targets.map((to) =>
    mover(offer, `To ${offer.nameOf(to)}`, { drinks: [{ to, amount }] }, { key: to, class: "choice" }),
  );
  const shares = targets.map((to) =>
    h(
      "div.share",
      { key: to },
      input(offer.nameOf(to), `to${to}`, {
        type: "number",
        min: 0,
        max: amount,
        placeholder: 0,
        value: typed(offer, `to${to}`),
      }),
    ),
  );
  const split = typedForm(offer, [shares, submitter("Give")], (data) => {
    const drinks = targets
      .map((to) => ({ to, amount: Number(data.get(`to${to}`)) }))
      .filter((it) => it.amount);
    const total = drinks.reduce((sum, it) => sum + it.amount, 0);
    return total === amount ? offer.send({ drinks }) : notify(`That makes ${total}. Give out ${amount}.`);
  });
  const canSplit = amount > 1 && targets.length > 1;
  return asking(offer, [
    h("div.choices", {}, whole),
    canSplit && h("details", {}, h("summary", {}, "Split them"), split),
  ]);
}

/** @param {Offer} offer @param {number} min @param {number} max */
function amountForm(offer, min, max) {
  const value = typed(offer, "amount") ?? min;
  const range = `${figure(min)} to ${figure(max)}`;
  /** @param {string} type */
  const copyTo =
    (type) =>
    (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const twin = target.form?.querySelector(`[type=${type}]`);
      if (twin instanceof HTMLInputElement) twin.value = target.value;
    };
  const fields = [
    h("input.slider", {
      type: "range",
      min,
      max,
      value,
      tabindex: -1,
      "aria-hidden": "true",
      oninput: copyTo("number"),
    }),
    h("input.amount", {
      type: "number",
      name: "amount",
      min,
      max,
      value,
      required: true,
      title: range,
      "aria-label": `Amount, ${range}`,
      oninput: copyTo("range"),
    }),
    submitter(offer.action.prompt, { "data-action": offer.action.action }),
  ];
  return typedForm(offer, fields, (data) => offer.send({ amount: Number(data.get("amount")) }));
}

/** A form whose typing survives a reload. @param {Offer} offer @param {Child} fields @param {(data: FormData) => unknown} submit */
function typedForm({ key }, fields, submit) {
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  const oninput = (event) =>
    inTab.set("typed", { [key]: Object.fromEntries(new FormData(event.currentTarget)) });
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    submit(new FormData(event.currentTarget));
  }
  return h("form.typed", { key, oninput, onsubmit }, fields);
}

/** @param {Offer} offer @param {string} name @returns {string | undefined} */
const typed = ({ key }, name) => inTab.get("typed")?.[key]?.[name];
