// Modal dialogs. They lie outside what is redrawn, so an update never disturbs one.

import { button, h } from "./dom.js";
import { form } from "./forms.js";

/** @import { Child } from "./dom.js" */

/** @param {string} title @param {Child} content */
export function openDialog(title, content) {
  closeDialogs();
  const close = button("Close", closeDialogs, { class: "quiet" });
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog", { "aria-label": title, onclose: () => dialog.remove() }, h("h2", {}, title), content, close)
  );
  document.body.append(dialog);
  dialog.showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

/**
 * A form in a dialog, which closes when `send` succeeds.
 * @param {string} title @param {Child} fields @param {string} label
 * @param {(data: FormData) => Promise<unknown>} send @param {Child} [more]
 */
export function ask(title, fields, label, send, more) {
  const asking = form(fields, label, async (data) => {
    await send(data);
    asking.closest("dialog")?.close();
  });
  openDialog(title, [asking, more]);
}
