// Makes this process like another kind of device.

const without = (owner, ...names) => {
  for (const name of names) Object.defineProperty(owner, name, { value: undefined, configurable: true });
};

export const becomes = {
  with_sockets() {},

  without_sockets: () => without(globalThis, "WebSocket"),

  // Node's own fetch needs much that React Native lacks, so only the library's modules go without it.
  like_react_native() {
    const lacking = ["crypto", "URL", "URLSearchParams", "TextDecoder", "TextEncoder", "ReadableStream"];
    for (const name of [
      ...lacking,
      "DOMException",
      "structuredClone",
      "EventSource",
      "Buffer",
      "AbortSignal",
    ]) {
      const real = globalThis[name];
      const isLibrary = () => new Error().stack.split("\n")[3]?.includes("/croupier-client/");
      Object.defineProperty(globalThis, name, { get: () => (isLibrary() ? undefined : real) });
    }
    const { fetch } = globalThis;
    globalThis.fetch = async (url, request) => {
      const isUncached = request.method === "GET" && ["no-store", "no-cache"].includes(request.cache);
      const reply = await fetch(isUncached ? `${url}&_=${Date.now()}` : url, request);
      return { ok: reply.ok, status: reply.status, headers: reply.headers, text: () => reply.text() };
    };
  },
};
