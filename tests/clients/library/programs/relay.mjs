// A TCP relay on loopback, in front of the server.

import { once } from "node:events";
import { connect, createServer } from "node:net";

export async function relayTo(url) {
  const links = new Set();
  const relay = {
    /** The first line of each request, in order. */
    requests: [],
    blocksSockets: false,
    isDown: false,
    /** If it gives a text for a request, that is the reply, and the server never sees the request. */
    intercept: () => undefined,
    /** The open connections still deliver requests, and nothing comes back. */
    stall: () => links.forEach((link) => void Object.assign(link, { isStalled: true })),
    cut: () => links.forEach((link) => void link.end()),
    close() {
      relay.cut();
      listener.close();
    },
  };
  const listener = createServer((client) => {
    const server = connect(new URL(url).port, "127.0.0.1");
    const end = () => [links.delete(link), client.destroy(), server.destroy()];
    const link = { end, isStalled: false };
    links.add(link);
    for (const side of [client, server]) side.on("error", end).on("close", end);
    server.on("data", (data) => link.isStalled || client.write(data));
    client.on("data", (data) => {
      const [line] = data.toString("latin1").match(/^[A-Z]+ \S+(?= HTTP)/) ?? [];
      if (line) relay.requests.push(line);
      const reply = line && relay.intercept(line, data.toString());
      if (relay.isDown || (relay.blocksSockets && line?.endsWith("/socket"))) end();
      else if (reply) client.end(`HTTP/1.1 ${reply.replace("\r\n", "\r\nConnection: close\r\n")}`);
      else server.write(data);
    });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return Object.assign(relay, { url: `http://127.0.0.1:${listener.address().port}` });
}
