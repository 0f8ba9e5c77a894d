// Idempotency keys.

const LENGTH = 40;

/** React Native has no `crypto`. */
export const hasSecureRandom = () => Boolean(globalThis.crypto?.getRandomValues);

/** `crypto.randomUUID` is missing over plain HTTP. @type {typeof import("./index.js").randomKey} */
export function randomKey() {
  const bytes = new Uint8Array(LENGTH);
  const random = hasSecureRandom() ? crypto.getRandomValues(bytes) : bytes.map(() => 256 * Math.random());
  return Array.from(random, (byte) => (byte % 16).toString(16)).join("");
}
