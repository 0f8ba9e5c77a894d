// Puts the page into a language: its own words, and the server's for games and their options.

import { setTexts } from "../ui/texts.js";
import { forEver, request } from "./client.js";

const LANGUAGES = ["en", "es", "de", "fr", "pt"];

export const browserLanguage = () =>
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => LANGUAGES.includes(code)) ?? "en";

/** @param {string} language @param {AbortSignal} signal @returns {Promise<import("./types.js").Catalog>} */
export async function speak(language, signal) {
  /** @param {string} path */
  const get = (path) => request("GET", path, { signal, delays: forEver() });
  const [texts, catalog] = await Promise.all([
    language === "en" ? {} : get(`/play/texts/${language}.json`),
    get(`/v1/games?language=${language}`),
  ]);
  setTexts(language, texts);
  return catalog;
}
