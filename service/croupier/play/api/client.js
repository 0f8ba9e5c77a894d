// Requests, with retries that cannot repeat a change.

import { Refusal, unreachable } from "./refusal.js";

const RETRY_DELAYS = [300, 1000, 2000, 4000, 8000];
const TIMEOUT = 10_000;

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} [token] @returns {Record<string, string>} */
export const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** @param {string} id */
export const tablePath = (id) => `/v1/tables/${encodeURIComponent(id)}`;

let skew = 0;

/** Deadlines are in the server's time, and a phone's clock may be wrong. */
export const serverNow = () => Date.now() + skew;

/** @param {Response} response */
function noteServerTime(response) {
  const difference = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  // The header has whole seconds, so a small difference says nothing.
  skew = Math.abs(difference) > 1500 ? difference : 0;
}

/**
 * @typedef {object} Options
 * @property {string} [token]
 * @property {object} [body]
 * @property {string} [key]
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal] Stops it, retries included.
 * @property {number} [timeout] For each attempt.
 * @property {Iterable<number>} [delays] The wait before each retry.
 */

/** The delays for what the page cannot do without. */
export function* forEver() {
  yield 500;
  while (true) yield 1000 + 2000 * Math.random();
}

/**
 * Every attempt at one POST carries the same Idempotency-Key, so a lost reply is safe to ask for again.
 * @param {string} method @param {string} path @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const { token, body, key = randomKey(), headers, signal, delays = RETRY_DELAYS } = options;
  const init = {
    method,
    body: body && JSON.stringify(body),
    headers: {
      ...headers,
      ...bearer(token),
      ...(body && { "Content-Type": "application/json" }),
      ...(method === "POST" && { "Idempotency-Key": key }),
    },
  };
  const waits = delays[Symbol.iterator]();
  while (!signal?.aborted) {
    try {
      return await attempt(path, init, options);
    } catch (error) {
      if (error instanceof Refusal && error.status <= 500) throw error;
    }
    const wait = waits.next();
    if (wait.done || signal?.aborted) break;
    await new Promise((resolve) => setTimeout(resolve, wait.value));
  }
  throw new Error(unreachable());
}

/** @param {string} path @param {RequestInit} init @param {Options} options */
async function attempt(path, init, { signal, timeout = TIMEOUT }) {
  const patience = new AbortController();
  const giveUp = () => patience.abort();
  const timer = setTimeout(giveUp, timeout);
  signal?.addEventListener("abort", giveUp);
  try {
    const response = await fetch(path, { ...init, cache: "no-store", signal: patience.signal });
    noteServerTime(response);
    if (!response.ok) throw await Refusal.from(response);
    return response.status === 204 ? undefined : await response.json();
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}
