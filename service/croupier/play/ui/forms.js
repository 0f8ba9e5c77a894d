import { reasonOf } from "../api/refusal.js";
import { h } from "./dom.js";
import { tr } from "./texts.js";

/** @import { Child, Props } from "./dom.js" */

/**
 * A form that is sent once at a time, and shows its progress and any refusal beside its button.
 * @param {Child} fields @param {string} label @param {(data: FormData) => Promise<unknown>} send
 * @param {Child} [beside] Another button.
 */
export function form(fields, label, send, beside) {
  const problem = h("p.problem", { role: "alert" });
  const submit = h("button.primary", { type: "submit" }, label);
  let sending = false;
  /** @param {boolean} now */
  function setSending(now) {
    sending = now;
    submit.setAttribute("aria-disabled", String(now));
    submit.textContent = now ? tr("Sending…") : label;
  }
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    setSending(true);
    problem.replaceChildren();
    try {
      await send(new FormData(event.currentTarget));
    } catch (error) {
      problem.textContent = reasonOf(error);
    }
    setSending(false);
  }
  return h("form.form", { onsubmit }, fields, h("div.actions", {}, problem, beside, submit));
}

/** Typing 5 in a box that shows 2 must give 5, and not 25. */
export function typeOverNumbers() {
  /** @param {Event} event */
  function selectAll({ target }) {
    if (target instanceof HTMLInputElement && target.type === "number") target.select();
  }
  addEventListener("focusin", selectAll);
  // A tap places the caret after the box has taken focus.
  addEventListener("click", selectAll);
}

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/** @param {string} label @param {string} name @param {Props} [props] */
export const input = (label, name, props) =>
  field(label, h("input", { name, autocomplete: "off", ...props }));

/** @param {string} label @param {string} name @param {boolean} checked */
export const checkbox = (label, name, checked) =>
  h("label.tick", {}, h("input", { type: "checkbox", name, checked }), label);

/** @param {[string | number, string][]} choices Values and labels. @param {unknown} chosen @param {Props} props */
export const select = (choices, chosen, props) =>
  h(
    "select",
    props,
    choices.map(([value, label]) =>
      h("option", { value, selected: String(value) === String(chosen) }, label),
    ),
  );

/** @param {FormData} data @param {string} name */
export const text = (data, name) => String(data.get(name) ?? "").trim();
