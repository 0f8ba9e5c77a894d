// A finger that is already on its way cannot stop, so a button ignores taps until it has settled: after
// it appears, after it is pressed, and after a dialog that covered it has gone. So does a button that
// has slid to where the last tap fell. Keys are not held back, and nor is what is marked `data-urgent`.
// People mash that, so once it has gone nothing takes a tap until their fingers have rested.

const FINGER = 20; // pixels

/** A pick sends nothing, and another tap undoes it. */
const UNGUARDED = "[data-urgent], [data-pick]";

/** @type {WeakMap<Node, number>} */
const stirred = new WeakMap();

/** @type {{x: number, y: number, timeStamp: number} | undefined} */
let lastTap;

let lastMashed = -1e9;

/** @param {MouseEvent} event */
const lastTappedThere = ({ x, y }) =>
  lastTap && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER ? lastTap.timeStamp : -1e9;

/** In milliseconds. The style sheet has it, since it also fades a new button in. */
const settling = () => Number.parseFloat(getComputedStyle(document.body).getPropertyValue("--settling"));

/** Whether it is the second half of a double tap. @param {MouseEvent} event */
export const isSecondTap = (event) => event.timeStamp - lastTappedThere(event) < settling();

/** @param {Node | null} node @returns {number} */
const lastStirred = (node) =>
  node ? Math.max(stirred.get(node) ?? Number.NEGATIVE_INFINITY, lastStirred(node.parentNode)) : -1e9;

/** @param {MutationRecord[]} changes */
function note(changes) {
  const now = performance.now();
  for (const { addedNodes, removedNodes } of changes) {
    for (const node of addedNodes) stirred.set(node, now);
    for (const node of removedNodes) {
      if (node.nodeName === "DIALOG") stirred.set(document.body, now);
      if (node instanceof Element && node.matches("[data-urgent]")) lastMashed = now;
    }
  }
}

/** @param {MouseEvent} event */
function screen(event) {
  const { target, detail, timeStamp } = event;
  const wait = settling();
  if (!wait || detail === 0 || !(target instanceof Element) || target.closest(UNGUARDED)) return;
  const button = target.closest("button");
  const isMashing = timeStamp - lastMashed < wait;
  if (isMashing) lastMashed = timeStamp;
  if (isMashing || (button && (timeStamp - lastStirred(button) < wait || isSecondTap(event)))) {
    event.preventDefault();
    event.stopPropagation();
  } else if (button) {
    stirred.set(button, timeStamp);
    lastTap = { x: event.x, y: event.y, timeStamp };
  }
}

export function guardTaps() {
  new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  addEventListener("click", screen, true);
}
