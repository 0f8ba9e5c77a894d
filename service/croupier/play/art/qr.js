// QR codes. The server works out the modules, from a body so that no log along the way has the text.

import { server } from "../api/server.js";
import { svg } from "../ui/dom.js";
import { tr } from "../ui/texts.js";

/** @type {Map<string, string[]>} */
const known = new Map();

/** Empty at first. @param {string} text @param {() => void} onReady Called once it can be drawn. */
export function qrCode(text, onReady) {
  if (!known.has(text)) {
    known.set(text, []);
    /** @type {Promise<{rows: string[]}>} */
    const squares = server.request("POST", "/play/qr", { body: { text } });
    squares.then(
      ({ rows }) => {
        known.set(text, rows);
        onReady();
      },
      () => known.delete(text), // the code is beside it, and the next drawing asks again
    );
  }
  const rows = known.get(text) ?? [];
  const dark = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 8;
  const props = {
    class: "qr",
    viewBox: `-4 -4 ${size} ${size}`,
    role: "img",
    "aria-label": tr("QR code to join"),
  };
  return svg("svg", props, svg("path", { d: dark.join("") }));
}
