// Requests, with retries that cannot repeat a change.

import { isLasting, Refusal, stopped, Unreachable } from "./errors.js";
import { hasSecureRandom, randomKey } from "./keys.js";
import { backoff, onAbort, pause } from "./waiting.js";

/** @import { Client, ClientOptions, RequestOptions } from "./index.js" */

/** @param {string} id */
export const tablePath = (id) => `/v1/tables/${encodeURIComponent(id)}`;

export class Http {
  #skew = 0;

  /** @param {string} url @param {ClientOptions} options */
  constructor(url, { retryFor = 90_000, timeout = 10_000 }) {
    this.url = url;
    this.defaults = { retryFor, timeout };
  }

  /** @type {Client["now"]} */
  now = () => Date.now() + this.#skew;

  /** @type {Client["request"]} */
  request = async (method, path, options) => (await this.#insist(method, path, options)).body;

  /** Whoever guesses the key of a create or a join gets its tokens. So where this device has no secure
   * randomness, the key includes some of the server's: the id that it gives to a request.
   * @param {RequestOptions} options */
  async secretKey({ signal, retryFor }) {
    if (hasSecureRandom()) return randomKey();
    const { headers } = await this.#insist("HEAD", "/v1/games", { signal, retryFor });
    return randomKey() + (headers.get("X-Request-ID") ?? "");
  }

  /** Every attempt at one POST carries the same Idempotency-Key, so a lost reply is safe to ask for again.
   * @param {string} method @param {string} path @param {RequestOptions} [options] */
  async #insist(method, path, options = {}) {
    // Without the slash it would lengthen the host's name, and the token would go elsewhere.
    if (!path.startsWith("/")) throw new TypeError(`A path must begin with a slash, and it is "${path}".`);
    if (method === "GET" && options.body)
      throw new TypeError("A GET takes a query in its path, and no body.");
    const { signal, retryFor = this.defaults.retryFor, timeout = this.defaults.timeout } = options;
    const [request, giveUpAt] = [requestOf(method, options), Date.now() + retryFor];
    for (let failures = 0; !signal?.aborted; failures++) {
      try {
        return await this.#attempt(path, request, timeout, signal);
      } catch (error) {
        if (signal?.aborted) break;
        const wait = backoff(failures, error);
        if (!isLasting(error) && Date.now() + wait < giveUpAt) await pause(wait, signal);
        else if (error instanceof Refusal) throw error;
        else throw new Unreachable(`No answer in JSON came from ${this.url}.`, { cause: error });
      }
    }
    throw stopped();
  }

  /** @param {string} path @param {RequestInit} request @param {number} timeout @param {AbortSignal} [signal] */
  async #attempt(path, request, timeout, signal) {
    const attempt = new AbortController();
    const timer = setTimeout(() => attempt.abort(), timeout);
    const forget = onAbort(signal, () => attempt.abort());
    try {
      const response = await fetch(this.url + path, { ...request, signal: attempt.signal });
      const [{ headers, status }, text] = [response, await response.text()];
      const difference = Date.parse(headers.get("Date") ?? "") + 500 - Date.now();
      // The header has whole seconds, so a small difference says nothing.
      this.#skew = Math.abs(difference) > 1500 ? difference : 0;
      if (!response.ok) throw new Refusal({ ...problemIn(text), status }, retryAfter(headers, this.now()));
      return { headers, body: status === 204 || request.method === "HEAD" ? undefined : JSON.parse(text) };
    } finally {
      clearTimeout(timer);
      forget();
    }
  }
}

/** @param {string} method @param {RequestOptions} options @returns {RequestInit} */
function requestOf(method, { token, apiKey, body, key }) {
  const headers = new Headers({
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(apiKey && { "X-API-Key": apiKey }),
    ...(body && { "Content-Type": "application/json" }),
    ...(method === "POST" && { "Idempotency-Key": key || randomKey() }),
  });
  // Two tabs' polls would otherwise queue at the browser's cache. With "no-store", React Native adds a query.
  return { method, headers, body: body && JSON.stringify(body), cache: "reload" };
}

/** A proxy's error page is not JSON. @param {string} text */
function problemIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

/** In seconds. A proxy may send a date. @param {Headers} headers @param {number} now */
function retryAfter(headers, now) {
  const given = headers.get("Retry-After") ?? "";
  const seconds = /^\d+$/.test(given) ? Number(given) : (Date.parse(given) - now) / 1000;
  return seconds > 0 ? seconds : undefined;
}
