// Boxes keep their size, so that nothing jumps about in a round. What is in one is scaled to fit it.

import { h } from "./dom.js";

const STEP = 0.94;

/**
 * @param {string} selector @param {{least: number, most: number}} scales
 * @param {import("./dom.js").Child} content A part is left out rather than scale below its `data-spare`.
 */
export const fitted = (selector, { least, most }, content) =>
  h(`${selector}.fit`, { "data-least": least, "data-most": most }, h("div.fitted", {}, content));

/** In the order given, since one box may take its height from another. @param {Iterable<Element | null>} boxes */
export function fitAll(boxes) {
  for (const box of boxes) if (box instanceof HTMLElement) fit(box);
}

/** @param {HTMLElement} box */
function fit(box) {
  const content = /** @type {HTMLElement} */ (box.firstElementChild);
  const [least, most] = [Number(box.dataset.least), Number(box.dataset.most)];
  content.style.cssText = "";
  const { clientWidth: width } = box;
  /** A box that hugs its content is as high as it may be, once that overflows. @param {number} scale */
  function fits(scale) {
    content.style.width = `${width / scale}px`;
    return content.offsetHeight * scale <= box.clientHeight + 1 && content.scrollWidth <= width / scale + 1;
  }
  const spares = [...content.querySelectorAll("[data-spare]")];
  for (const spare of spares) spare.removeAttribute("hidden");
  for (const spare of spares) {
    if (!fits(Number(spare.getAttribute("data-spare")))) spare.setAttribute("hidden", "");
  }

  let scale = most;
  while (!fits(scale) && scale > least) scale = Math.max(least, scale * STEP);
  const height = content.offsetHeight;
  // A transform leaves the layout as it was, which would scroll.
  content.style.marginBottom = `${Math.min(0, height * (scale - 1))}px`;
  const above = Math.max(0, box.clientHeight - height * scale) / 2;
  content.style.transform = `translateY(${above}px) scale(${scale})`;
}

/** Makes each short text smaller, if it would otherwise be cut. @param {Iterable<Element>} texts @param {number} least */
export function shrinkAll(texts, least) {
  const all = [...texts].filter((it) => it instanceof HTMLElement);
  for (const it of all) it.style.fontSize = "";
  // Every one is measured before any is changed, so that the page is laid out once.
  const sizes = all.map((it) => {
    const scale =
      it.scrollWidth > it.clientWidth ? Math.max(least, (it.clientWidth - 3) / it.scrollWidth) : 1;
    return scale < 1 ? `${scale * Number.parseFloat(getComputedStyle(it).fontSize)}px` : "";
  });
  for (const [at, it] of all.entries()) it.style.fontSize = sizes[at];
}
