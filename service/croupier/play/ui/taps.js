// A finger that is already on its way cannot stop, so a button ignores taps until it has settled: after
// it appears, after it is pressed, and after a dialog that covered it has gone. So does a button that
// has slid to where the last tap fell. Keys are not held back.

const FINGER = 20; // pixels

/** @type {WeakMap<Node, number>} */
const stirred = new WeakMap();

/** @type {MouseEvent | undefined} */
let lastTap;

/** @param {MouseEvent} event */
const lastTappedThere = ({ x, y }) =>
  lastTap && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER ? lastTap.timeStamp : -1e9;

/** In milliseconds. The style sheet has it, since it also fades a new button in. */
const settling = () => Number.parseFloat(getComputedStyle(document.body).getPropertyValue("--settling"));

/** @param {Node | null} node @returns {number} */
const lastStirred = (node) =>
  node ? Math.max(stirred.get(node) ?? Number.NEGATIVE_INFINITY, lastStirred(node.parentNode)) : -1e9;

/** @param {MutationRecord[]} changes */
function note(changes) {
  const now = performance.now();
  for (const { addedNodes, removedNodes } of changes) {
    for (const node of addedNodes) stirred.set(node, now);
    if ([...removedNodes].some((node) => node.nodeName === "DIALOG")) stirred.set(document.body, now);
  }
}

/** @param {MouseEvent} event */
function screen(event) {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button || event.detail === 0 || button.closest("[data-urgent]")) return;
  const wait = settling();
  if (wait && event.timeStamp - Math.max(lastStirred(button), lastTappedThere(event)) < wait) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    stirred.set(button, event.timeStamp);
    lastTap = event;
  }
}

export function guardTaps() {
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  addEventListener("click", screen, true);
}
