// Modal dialogs. They lie outside what is redrawn, so an update never disturbs one.

import { button, h } from "./dom.js";
import { form } from "./forms.js";
import { notify } from "./notice.js";
import { tr } from "./texts.js";

/** @import { Child } from "./dom.js" */

const MOOT = "moot";

let open = new AbortController();

/** @param {string} title @param {Child} content @returns {AbortSignal} Fires when it closes. */
export function openDialog(title, content) {
  closeDialogs();
  const mine = new AbortController();
  open = mine;
  const close = button(tr("Close"), closeDialogs, { class: "quiet close" });
  const onclose = () => dialog.open || dialog.hidden || mine.abort();
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog", { "aria-label": title, onclose }, h("h2", {}, title), content, close)
  );
  mine.signal.addEventListener("abort", () => {
    dialog.close();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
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
  const asking = form(fields, label, async (data) => {
    try {
      await send(data, closed);
    } catch (error) {
      if (closed.aborted && closed.reason !== MOOT)
        notify(tr("Stopped. If it had already reached the table, the log shows it."));
      throw error;
    }
    if (!closed.aborted) closeDialogs();
  });
  const closed = openDialog(title, [asking, more]);
}
