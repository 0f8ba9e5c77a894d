// Waits that a signal cuts short. React Native has neither `AbortSignal.any` nor `AbortSignal.timeout`.

import { Refusal } from "./errors.js";

/** Calls `stop` when the signal fires, or now if it has. Gives a way to take that back.
 * @param {AbortSignal | undefined} signal @param {() => void} stop */
export function onAbort(signal, stop) {
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  return () => signal?.removeEventListener("abort", stop);
}

/** @param {number} milliseconds @param {AbortSignal} [signal] @returns {Promise<void>} */
export function pause(milliseconds, signal) {
  /** @type {ReturnType<typeof setTimeout>} */
  let timer;
  const elapsed = new Promise((resolve) => {
    timer = setTimeout(resolve, milliseconds);
  });
  return unlessAborted(elapsed, signal).then(() => clearTimeout(timer));
}

/** Gives nothing if the signal fires first. @template T @param {Promise<T> | undefined} work @param {AbortSignal} [signal]
 * @returns {Promise<T | undefined>} */
export function unlessAborted(work, signal) {
  let forget = () => {};
  return new Promise((resolve, reject) => {
    forget = onAbort(signal, () => resolve(undefined));
    Promise.resolve(work).then(resolve, reject);
  }).finally(() => forget());
}

/** The milliseconds until the next try. Jitter keeps a room of phones from all returning at once.
 * @param {number} failures How many came before this one. @param {unknown} error */
export function backoff(failures, error) {
  const asked = error instanceof Refusal ? 1000 * (error.retryAfter ?? 0) : 0;
  return asked + Math.min(250 * 2 ** failures, asked ? 500 : 3000) * (0.5 + Math.random());
}
