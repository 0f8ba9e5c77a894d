// Follows a table's Server-Sent Events. EventSource cannot send a token, so this uses fetch.

import { bearer, Refusal } from "./client.js";

/** @import { Update } from "./types.js" */

// The server sends a heartbeat every 15 seconds, so this much silence is a dead connection.
const SILENCE = 35_000;

/**
 * @param {object} options
 * @param {string} options.path
 * @param {string} [options.token]
 * @param {number} options.after
 * @param {(update: Update) => Promise<void>} options.onUpdate If it throws, the update is sent again.
 * @param {() => void} options.onCut
 * @param {(refusal: Refusal) => void} options.onEnd The token or the table is gone.
 */
export function follow({ path, token, after, onUpdate, onCut, onEnd }) {
  let connection = new AbortController();
  let retry = 0;
  let failures = 0;

  async function connect() {
    disconnect();
    const mine = new AbortController();
    connection = mine;
    const expectLife = () => {
      clearTimeout(retry);
      retry = window.setTimeout(() => {
        onCut();
        connect();
      }, SILENCE);
    };
    try {
      expectLife();
      const headers = { ...bearer(token), "Last-Event-ID": String(after) };
      const response = await fetch(path, { headers, cache: "no-store", signal: mine.signal });
      if (!response.ok || !response.body) throw await Refusal.from(response);
      for await (const line of lines(response.body)) {
        if (mine.signal.aborted) return;
        expectLife();
        if (!line.startsWith("data:")) continue;
        /** @type {Update} */
        const update = JSON.parse(line.slice("data:".length));
        await onUpdate(update);
        if (mine.signal.aborted) return;
        after = update.next_after;
        failures = 0;
      }
    } catch (error) {
      if (mine.signal.aborted) return;
      if (error instanceof Refusal && ["unauthorized", "table_not_found"].includes(error.code ?? "")) {
        stop();
        return onEnd(error);
      }
    }
    if (mine.signal.aborted) return;
    disconnect();
    onCut();
    // Jitter keeps a room of phones from all returning at once.
    retry = window.setTimeout(connect, Math.min(250 * 2 ** failures++, 5000) * (0.5 + Math.random()));
  }

  function disconnect() {
    clearTimeout(retry);
    connection.abort();
  }

  // A phone that slept may hold a connection that only looks open.
  function wake() {
    if (!document.hidden) connect();
  }

  function stop() {
    disconnect();
    document.removeEventListener("visibilitychange", wake);
    removeEventListener("online", wake);
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  connect();
  return { stop, reconnect: connect };
}

/** @param {ReadableStream<Uint8Array>} body */
async function* lines(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = parts.pop() ?? "";
    yield* parts;
  }
}
