// Building elements. A string always becomes a text node, so no name can turn into markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Children} Child
 * @typedef {Child[]} Children
 * @typedef {Record<string, string | number | boolean | undefined | unknown[] | ((event: any) => unknown)>} Props
 */

/** @param {Child} child @returns {Node[]} */
export function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/** @template {Element} E @param {E} element @param {Props} props @param {Child} children */
function filled(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (value === false || value === undefined) continue;
    else element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * `h("p.note", {class: "red", key: 7, onclick}, "text")`. A `key` tells siblings apart in a redraw.
 * A `class` may be a list, whose false entries are left out.
 * @param {string} selector @param {Props} [props] @param {Children} children
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, props.class].flat().filter(Boolean).join(" ");
  return filled(document.createElement(tag), { ...props, class: all || undefined }, children);
}

/** @param {string} tag @param {Props} [props] @param {Children} children */
export const svg = (tag, props = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

/** @param {Child} label @param {(event: MouseEvent) => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
