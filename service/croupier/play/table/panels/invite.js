// The join code, its QR code, and links to join and to watch.

import { bigScreenAddress, inFull, joinAddress, readAddress, tableAddress } from "../../address.js";
import { memberships } from "../../api/memberships.js";
import { qrCode } from "../../art/qr.js";
import { openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { field } from "../../ui/forms.js";
import { tr } from "../../ui/texts.js";

/** @import { Session } from "../../api/session.js" */

/** @param {Session} session */
export function invite({ table }) {
  const onlyHere = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const code = table.join_code;
  const poster = h("div.poster");
  const draw = () => code && poster.replaceChildren(...codes(code, draw));
  draw();
  openDialog(tr("Invite"), [
    code && [poster, link(tr("Link to join"), joinAddress(code))],
    link(tr("Link to watch"), tableAddress({ id: table.id })),
    code && link(tr("Link for a big screen, which shows the code"), bigScreenAddress(table.id, code)),
    table.settings.locked && h("p.problem", {}, tr("The table is locked, so the code admits nobody.")),
    onlyHere &&
      h(
        "small",
        {},
        tr("These links work only on this computer. Other devices need its address on the network."),
      ),
  ]);
}

/** For a screen that watches, if its link or its browser knows the code. @param {Session} session */
export function joinPoster({ table, membership, onChange }) {
  if (membership.as || table.settings.locked) return undefined;
  const code = memberships().find((it) => it.id === table.id && it.token)?.code ?? readAddress().join;
  return code && h("section.panel.poster", {}, h("h2", {}, tr("Join a table")), codes(code, onChange));
}

/** @param {string} code @param {() => void} onReady */
const codes = (code, onReady) => [qrCode(inFull(joinAddress(code)), onReady), h("p.code.large", {}, code)];

/** @param {string} label @param {string} address */
function link(label, address) {
  const box = /** @type {HTMLInputElement} */ (h("input", { readonly: true, value: inFull(address) }));
  const copy = button(tr("Copy"), () => {
    box.select();
    // `navigator.clipboard` is missing over plain HTTP.
    if (document.execCommand("copy")) copy.textContent = tr("Copied");
  });
  return h("div.link", {}, field(label, box), copy);
}
