import { figure, isolated, language, tr } from "./texts.js";

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** For what has no label: "top_card" becomes "Top card". @param {string | number} name */
export const inWords = (name) => capital(String(name).replaceAll("_", " "));

/** @param {number} amount */
export const signed = (amount) => `${amount < 0 ? "−" : "+"}${figure(Math.abs(amount))}`;

/** @param {string[]} items */
export const listed = (items) =>
  new Intl.ListFormat(language() === "en" ? "en-GB" : language()).format(items.map(isolated));

/** Only the default unit is translated. @param {{unit: string}} settings */
export const unitOf = ({ unit }) => (unit === "drinks" ? tr("Drinks") : capital(unit));

/** @param {import("../client/index.js").Game} game @param {import("../client/index.js").Table} table */
export const titleOf = (game, { settings }) => (settings.store_titles ? game.store_title : game.title);
