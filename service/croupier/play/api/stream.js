// A table's updates as Server-Sent Events. EventSource cannot send a token, so this uses fetch.

import { bearer, request } from "./client.js";
import { Refusal } from "./refusal.js";

/** @type {import("./following.js").Transport} */
export function overStream({ path, token, after, check, signal, onLife, onUpdate, onClose }) {
  async function read() {
    const headers = { ...bearer(token), "Last-Event-ID": String(after) };
    const response = await fetch(`${path}/stream?layout=true&check=${check}`, {
      headers,
      cache: "no-store",
      signal,
    });
    if (!response.ok || !response.body) throw await Refusal.from(response);
    for await (const line of lines(response.body)) {
      onLife();
      if (!line.startsWith("data:")) continue;
      const update = JSON.parse(line.slice("data:".length));
      after = update.next_after;
      onUpdate(update);
    }
  }
  read().then(() => onClose(), onClose);

  // A stream cannot be pinged. It is alive if the server answers, and has nothing that it did not bring.
  return () =>
    request("GET", path, { token, signal, delays: [] }).then(
      (table) => table.version <= after && onLife(),
      onClose,
    );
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
