// A short message over the page, for what has no form to appear in.

import { reasonOf } from "../api/refusal.js";
import { byId } from "./dom.js";

let timer = 0;

/** @param {string} text */
export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => byId("notice").replaceChildren(), 7000);
}

/** @param {Promise<unknown>} work */
export const reporting = (work) => work.catch((error) => notify(reasonOf(error)));
