// Back closes a dialog, which has an entry in the history for that. An entry outlives its dialog, since
// going back takes time and would race with whatever the dialog opens. Back steps over such an entry.

const ENTRY = "dialog";

/** The address, while the history stands on a dialog's entry. */
const entryAddress = () => (history.state === ENTRY ? location.href : undefined);

let standingOn = entryAddress();

export function addBackStep() {
  if (!entryAddress()) history.pushState(ENTRY, "");
  standingOn = entryAddress();
}

/** @param {() => void} close */
export function closeOnBack(close) {
  addEventListener("popstate", () => {
    const hasLeftEntry = standingOn === location.href && !entryAddress();
    standingOn = entryAddress();
    if (!hasLeftEntry) return;
    if (document.querySelector("dialog")) close();
    else history.back();
  });
}
