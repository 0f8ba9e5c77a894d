// The join code, and links to join and to watch.

import { joinAddress, tableAddress } from "../address.js";
import { openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { field } from "../ui/forms.js";

/** @param {import("../api/session.js").Session} session */
export function invite({ table }) {
  const onlyHere = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  openDialog("Invite", [
    table.join_code && [
      h("p.code.large", {}, table.join_code),
      link("Link to join", joinAddress(table.join_code)),
    ],
    link("Link to watch", tableAddress({ id: table.id })),
    table.settings.locked && h("p.problem", {}, "The table is locked, so the code admits nobody."),
    onlyHere &&
      h(
        "small",
        {},
        `Links to ${location.hostname} work only on this computer. Other devices need its address on the network.`,
      ),
  ]);
}

/** @param {string} label @param {string} address */
function link(label, address) {
  const box = /** @type {HTMLInputElement} */ (
    h("input", { readonly: true, value: new URL(address, location.href).href })
  );
  const copy = button("Copy", () => {
    box.select();
    // `navigator.clipboard` is missing over plain HTTP.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  });
  return h("div.link", {}, field(label, box), copy);
}
