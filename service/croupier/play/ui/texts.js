// The page's own words. `./run texts` finds each call of `tr`, so its text is always a plain literal.

/** @type {Record<string, string>} */
let translations = {};

export const language = () => document.documentElement.lang;

/** @param {string} code @param {Record<string, string>} texts */
export function setTexts(code, texts) {
  document.documentElement.lang = code;
  translations = texts;
}

/** @param {number} amount */
export const figure = (amount) => amount.toLocaleString(language());

/** @param {string} english @param {Record<string, string | number>} [values] */
export function tr(english, values = {}) {
  return (translations[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? figure(value) : isolated(value);
  });
}

/** A right-to-left name would otherwise reorder the sentence around it. @param {string} text */
export const isolated = (text) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(text) ? `\u2068${text}\u2069` : text;
