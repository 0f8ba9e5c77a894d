// Redraws by changing only what differs, so focus, typing, scrolling and open panels survive an update.

import { nodes } from "./dom.js";

// Set by the browser or by measuring, and not by a drawing.
const KEPT = ["open", "style"];
const HANDLERS = ["onclick", "onpointerdown", "onsubmit", "oninput", "onkeydown"];

/** @param {Element} parent @param {import("./dom.js").Child} content */
export function redraw(parent, content) {
  const focused = document.activeElement;
  const refuge = focused?.closest("section[tabindex]");
  patchChildren(parent, nodes(content));
  if (focused === document.activeElement) return;
  // When a used button goes, focus stays in its panel and the next is one Tab away.
  const target = focused?.isConnected ? focused : refuge;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.nodeName} ${node.classList[0]} ${node.getAttribute("data-key")}` : "text";

/** @param {Element} parent @param {Node[]} wanted */
function patchChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const children = wanted.map((node) => {
    const wantedIdentity = identity(node);
    const index = spare.findIndex((old) => identity(old) === wantedIdentity);
    return index < 0 ? node : patch(spare.splice(index, 1)[0], node);
  });
  for (const old of spare) old.remove();
  children.forEach((child, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  });
}

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (old instanceof Element && fresh instanceof Element) {
    for (const name of old.getAttributeNames()) {
      if (!KEPT.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(fresh, name));
    patchChildren(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}
