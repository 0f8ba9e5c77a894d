// A dialog for any action, with a field for each of its `inputs`.

import { cardAsText, isCard } from "../../art/cards.js";
import { ask } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { field, input, select, text } from "../../ui/forms.js";
import { redraw } from "../../ui/redraw.js";
import { tr } from "../../ui/texts.js";
import { inWords } from "../../ui/words.js";
import { choicesOf, fits, Picker } from "./card-picker.js";

/** @import { Session } from "../../api/session.js" */
/** @import { Action, Face, Input } from "../../client/index.js" */
/** @typedef {(it: Input, label: string, session: Session, faces: Face[]) => {node: Node, read: (data: FormData) => unknown}} Kind */

/** @type {Record<string, Kind>} */
const KINDS = {
  choice: ({ field: name, choices = [] }, label) => ({
    node: field(
      label,
      select(
        choices.map((it) => [it, isCard(it) ? cardAsText(it) : inWords(it)]),
        choices[0],
        { name },
      ),
    ),
    read: (data) => data.get(name),
  }),
  seat: ({ field: name, seats = [] }, label, session) => ({
    node: field(
      label,
      select(
        seats.map((it) => [it, session.nameOf(it)]),
        seats[0],
        { name },
      ),
    ),
    read: (data) => Number(data.get(name)),
  }),
  number: ({ field: name, min, max }, label) => ({
    node: input(label, name, { type: "number", min, max, value: min, required: true }),
    read: (data) => Number(data.get(name)),
  }),
  text: ({ field: name, max, suggestions = [] }, label) => {
    const box = /** @type {HTMLInputElement} */ (
      h("input", { name, maxlength: max, required: true, autocomplete: "off" })
    );
    const ready = suggestions.map((it) => button(it, () => Object.assign(box, { value: it })));
    return {
      node: h("div.form", {}, field(label, box), h("div.extras", {}, ready)),
      read: (data) => text(data, name),
    };
  },
  cards: (it, label, _, faces) => {
    const node = h("div", { role: "group", "aria-label": label });
    const draw = () => redraw(node, picker.tray([it]));
    const picker = new Picker(choicesOf(it), [], faces, Picker.nothing(), draw);
    draw();
    return {
      node,
      read() {
        if (!fits(it, picker.picked)) throw new Error(tr("Those cards do not fit this move."));
        return picker.picked;
      },
    };
  },
  split: ({ field: name, seats = [], total = 0 }, _, session) => ({
    node: h(
      "div.shares",
      {},
      seats.map((to) =>
        input(session.nameOf(to), `${name}.${to}`, {
          type: "number",
          inputmode: "numeric",
          min: 0,
          max: total,
          placeholder: 0,
        }),
      ),
    ),
    read(data) {
      const shares = seats
        .map((to) => ({ to, amount: Number(data.get(`${name}.${to}`)) }))
        .filter((it) => it.amount);
      const sum = shares.reduce((sum, it) => sum + it.amount, 0);
      if (sum !== total) throw new Error(tr("That makes {sum}. Give out {total}.", { sum, total }));
      return shares;
    },
  }),
};

/** @param {Action} action */
export const isAnswerable = ({ inputs }) => inputs.every(({ kind }) => Object.hasOwn(KINDS, kind));

/** @param {Session} session @param {Action} action @param {Face[]} [faces] */
export function askForInputs(session, action, faces = session.faces) {
  const { inputs, prompt } = action;
  const fields = inputs.map((it) =>
    KINDS[it.kind](it, inputs.length > 1 ? inWords(it.field) : tr("Your answer"), session, faces),
  );
  ask(
    prompt,
    h(
      "div.form",
      { class: action.private && "secret" },
      action.help && h("small", {}, action.help),
      fields.map((it) => it.node),
    ),
    tr("Send"),
    async (data, signal) => {
      const values = Object.fromEntries(inputs.map((it, at) => [it.field, fields[at].read(data)]));
      await session.move(action, values, signal);
    },
  );
}
