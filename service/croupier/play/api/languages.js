// Puts the page into a language: its own words, and the server's for games and their options.

import { setTexts } from "../ui/texts.js";
import { FOR_EVER, server } from "./server.js";

const LANGUAGES = ["en", "es", "de", "fr", "pt"];

export const browserLanguage = () =>
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => LANGUAGES.includes(code)) ?? "en";

/** @param {string} language @param {AbortSignal} signal */
export async function speak(language, signal) {
  const options = { signal, ...FOR_EVER };
  /** @type {[any, import("../client/index.js").GameList]} */
  const [texts, catalog] = await Promise.all([
    language === "en" ? {} : server.request("GET", `/play/texts/${language}.json`, options),
    server.games(language, options),
  ]);
  setTexts(language, texts);
  return catalog;
}
