// Shows the screen that the address names.

import { readAddress } from "./address.js";
import { request } from "./api/client.js";
import { findMembership } from "./api/memberships.js";
import { showLobby } from "./lobby.js";
import { showRoom } from "./table/room.js";
import { closeDialogs } from "./ui/dialog.js";
import { button, byId, h } from "./ui/dom.js";

const app = byId("app");
let leave = () => {};

/** @param {import("./api/types.js").Catalog} catalog */
function route(catalog) {
  leave();
  closeDialogs();
  app.replaceChildren();
  scrollTo(0, 0);
  const { table, as, join } = readAddress();
  leave = table ? showRoom(app, catalog, findMembership(table, as)) : showLobby(app, catalog, join);
}

try {
  const catalog = await request("GET", "/v1/games");
  addEventListener("hashchange", () => route(catalog));
  route(catalog);
} catch {
  const retry = button("Try again", () => location.reload());
  app.replaceChildren(h("main.waiting", {}, h("p", {}, "The server did not answer."), retry));
}
