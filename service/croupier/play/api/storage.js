// JSON in the browser's storage. Where that is blocked or full, values last until the page is closed.

/** @param {"localStorage" | "sessionStorage"} area */
function store(area) {
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();
  return {
    /** @param {string} name @returns {any} */
    get(name) {
      if (unsaved.has(name)) return unsaved.get(name);
      try {
        return JSON.parse(window[area].getItem(`croupier.${name}`) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** @param {string} name @param {unknown} value */
    set(name, value) {
      try {
        window[area].setItem(`croupier.${name}`, JSON.stringify(value ?? null));
        unsaved.delete(name);
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

export const inBrowser = store("localStorage");
export const inTab = store("sessionStorage");
