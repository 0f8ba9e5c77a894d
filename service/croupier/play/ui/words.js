import { h } from "./dom.js";

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "fixed_limit" becomes "Fixed limit". @param {string | number} name */
export const inWords = (name) => capital(String(name).replaceAll("_", " "));

/** @param {number} amount */
export const figure = (amount) => amount.toLocaleString("en");

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/** The API's descriptions put names in backticks. @param {string} text */
export const described = (text) =>
  text.split("`").map((part, at) => (at % 2 ? h("em", {}, part.replaceAll("_", " ")) : part));
