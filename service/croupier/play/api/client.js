// Requests, with retries that cannot repeat a change.

const RETRY_DELAYS = [300, 1000, 2000, 4000, 8000];
const TIMEOUT = 10_000;

/** A problem+json reply. */
export class Refusal extends Error {
  /** @param {number} status @param {{code?: string, detail?: string}} problem */
  constructor(status, problem) {
    super(problem.detail ?? `The server answered ${status}.`);
    this.status = status;
    this.code = problem.code;
  }

  /** A proxy's error page is not JSON. @param {Response} response */
  static async from(response) {
    return new Refusal(response.status, await response.json().catch(() => ({})));
  }
}

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(20));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} [token] @returns {Record<string, string>} */
export const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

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
 * Every attempt at one POST carries the same Idempotency-Key, so a lost reply is safe to ask for again.
 * @param {string} method
 * @param {string} path
 * @param {{token?: string, body?: object, key?: string, headers?: Record<string, string>}} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, { token, body, key = randomKey(), headers } = {}) {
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
  for (const delay of [0, ...RETRY_DELAYS]) {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    try {
      const response = await fetch(path, {
        ...init,
        cache: "no-store",
        signal: AbortSignal.timeout(TIMEOUT),
      });
      noteServerTime(response);
      if (!response.ok) throw await Refusal.from(response);
      return response.status === 204 ? undefined : await response.json();
    } catch (error) {
      if (error instanceof Refusal && error.status <= 500) throw error;
    }
  }
  throw new Error("The server cannot be reached. Check the connection and try again.");
}
