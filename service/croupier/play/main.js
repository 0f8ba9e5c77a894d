// Shows the screen that the address names.

import { readAddress } from "./address.js";
import { browserLanguage, speak } from "./api/languages.js";
import { findMembership } from "./api/memberships.js";
import { showLobby } from "./lobby.js";
import { showRoom } from "./table/room.js";
import { closeOnBack } from "./ui/back.js";
import { closeDialogs } from "./ui/dialog.js";
import { byId } from "./ui/dom.js";
import { typeOverNumbers } from "./ui/forms.js";
import { guardTaps } from "./ui/taps.js";
import { showFailure, showWaiting } from "./ui/waiting.js";

const app = byId("app");
let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  closeDialogs();
  showWaiting(app);
  scrollTo(0, 0);
  const { table, as, join } = readAddress();
  try {
    if (table) await showRoom(app, findMembership(table, as), signal);
    else showLobby(app, await speak(browserLanguage(), signal), join);
  } catch (error) {
    if (!signal.aborted) showFailure(app, error);
  }
}

guardTaps();
typeOverNumbers();
closeOnBack(closeDialogs);
addEventListener("hashchange", route);
route();
