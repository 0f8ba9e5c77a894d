// What fills the page while there is no table or lobby to show.

import { LOBBY } from "../address.js";
import { reasonOf } from "../api/refusal.js";
import { button, h } from "./dom.js";
import { tr } from "./texts.js";

/** @param {Element} app */
export const showWaiting = (app) =>
  app.replaceChildren(h("main.waiting", {}, h("p", { role: "status" }, tr("Connecting…"))));

/** @param {Element} app @param {unknown} error */
export const showFailure = (app, error) =>
  app.replaceChildren(
    h(
      "main.waiting",
      {},
      h("p", { role: "alert" }, reasonOf(error)),
      button(tr("Try again"), () => location.reload()),
      h("a", { href: LOBBY }, tr("All tables")),
    ),
  );
