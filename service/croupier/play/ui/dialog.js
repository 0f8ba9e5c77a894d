// Modal dialogs. They lie outside what is redrawn, so an update never disturbs one.

import { addBackStep } from "./back.js";
import { button, h } from "./dom.js";
import { form } from "./forms.js";
import { notify } from "./notice.js";
import { tr } from "./texts.js";

/** @import { Child } from "./dom.js" */

const MOOT = "moot";

let open = new AbortController();

/** @param {string} title @param {Child} content @returns {AbortSignal} Fires when it closes. */
export const openDialog = (title, content) =>
  show(title, [content, h("div.actions", {}, button(tr("Close"), closeDialogs, { class: "quiet" }))]);

/** @param {string} title @param {Child} content */
function show(title, content) {
  closeDialogs();
  const mine = new AbortController();
  open = mine;
  // Focus on a field would raise a phone's keyboard over the buttons.
  const heading = h(
    "h2",
    matchMedia("(pointer: coarse)").matches ? { tabindex: -1, autofocus: true } : {},
    title,
  );
  const onclose = () => dialog.open || dialog.hidden || mine.abort();
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog", { "aria-label": title, onclose }, heading, content)
  );
  mine.signal.addEventListener("abort", () => {
    dialog.close();
    dialog.remove();
  });
  addBackStep();
  document.body.append(dialog);
  dialog.showModal();
  // The browser scrolls to the first control, which may be the last thing in it.
  dialog.scrollTop = 0;
  return mine.signal;
}

export const closeDialogs = () => open.abort();

/** Takes any dialog off the screen, or brings it back with all that was typed in it. @param {boolean} aside */
export function setDialogAside(aside) {
  const dialog = document.querySelector("dialog");
  if (!dialog || dialog.hidden === aside) return;
  dialog.hidden = aside;
  if (aside) dialog.close();
  else dialog.showModal();
}

/** For when the seat or the table has gone, which may be just what the dialog asked for. */
export const closeMootDialogs = () => open.abort(MOOT);

/**
 * A form in a dialog, which closes when `send` succeeds. Closing it sooner stops the request's retries.
 * @param {string} title @param {Child} fields @param {string} label
 * @param {(data: FormData, signal: AbortSignal) => Promise<unknown>} send @param {Child} [more]
 */
export function ask(title, fields, label, send, more) {
  /** @param {FormData} data */
  async function sendAndClose(data) {
    try {
      await send(data, closed);
    } catch (error) {
      if (closed.aborted && closed.reason !== MOOT)
        notify(tr("Stopped. If it had already reached the table, the log shows it."));
      throw error;
    }
    if (!closed.aborted) closeDialogs();
  }
  const cancel = button(tr("Cancel"), closeDialogs, { class: "quiet" });
  const closed = show(title, form([fields, more], label, sendAndClose, cancel));
}
