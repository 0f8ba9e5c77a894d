// A value that tells its subscribers when it is replaced.

/** An app's mistake is reported as uncaught, and does not stop the table or the other subscribers.
 * @template T @param {((value: T) => unknown) | undefined} listener @param {T} value */
export function tell(listener, value) {
  try {
    listener?.(value);
  } catch (error) {
    setTimeout(() => {
      throw error;
    });
  }
}

/** @template {object} T @param {T} value */
export function createStore(value) {
  /** @type {Set<(value: T) => void>} */
  const listeners = new Set();
  return {
    get: () => value,

    /** @param {Partial<T>} changes */
    change(changes) {
      value = { ...value, ...changes };
      for (const listener of [...listeners]) if (listeners.has(listener)) tell(listener, value);
    },

    /** @param {(value: T) => void} listener */
    subscribe(listener) {
      /** One function may be subscribed twice. @param {T} it */
      const own = (it) => listener(it);
      listeners.add(own);
      tell(own, value);
      return () => void listeners.delete(own);
    },
  };
}
