// A slider and a box for an amount, such as a bet. What is typed survives a reload.

import { inTab } from "../../api/storage.js";
import { h } from "../../ui/dom.js";
import { tr } from "../../ui/texts.js";

/** @param {import("./controls.js").Offer} offer @param {import("../../client/index.js").Input} input */
export function amountForm({ action, key, send }, { field, min = 0, max = 0 }) {
  const value = inTab.get("typed")?.[key] ?? min;
  const range = tr("{least} to {most}", { least: min, most: max });
  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    inTab.set("typed", { [key]: target.value });
    for (const twin of target.form?.querySelectorAll("input") ?? [])
      if (twin !== target) twin.value = target.value;
  }
  /** @param {Event & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    send({ [field]: Number(new FormData(event.currentTarget).get("amount")) });
  }
  // A raise names the total, and its bare prompt would read as what is added.
  const label = action.action === "raise" ? tr("Raise to") : action.prompt;
  const limits = { min, max, value };
  return h(
    "form.typed",
    { key, oninput, onsubmit },
    h(
      "div.slider",
      { "aria-hidden": "true" },
      h("input", { ...limits, type: "range", tabindex: -1 }),
      h("small", {}, range),
    ),
    h("button.primary", { type: "submit", "data-action": action.action }, label),
    h("input.amount", {
      ...limits,
      type: "number",
      inputmode: "numeric",
      name: "amount",
      required: true,
      "aria-label": tr("Amount, {range}", { range }),
    }),
  );
}
