// Lists what a player could not see or press without scrolling.
// biome-ignore lint/correctness/noUnusedVariables: the layout test calls it
function faults() {
  // A card that is sliding is measured where it comes to rest.
  for (const it of document.getAnimations()) if (it.effect.target.matches(".card")) it.finish();
  const found = [];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const nameOf = (it) => `${it.className} ${it.getAttribute("aria-label") ?? it.textContent}`;
  const within = (inner, outer, slack) =>
    inner.left >= outer.left - slack &&
    inner.right <= outer.right + slack &&
    inner.top >= outer.top - slack &&
    inner.bottom <= outer.bottom + slack;

  /** Each is in the window, inside its own box, and at least so high. */
  function check(selector, box, leastHeight) {
    for (const it of all(selector)) {
      const rect = it.getBoundingClientRect();
      if (!within(rect, new DOMRect(0, 0, innerWidth, innerHeight), 0))
        found.push(`off screen: ${nameOf(it)}`);
      if (!within(rect, it.closest(box).getBoundingClientRect(), 4)) found.push(`spills: ${nameOf(it)}`);
      if (rect.height < leastHeight) found.push(`${Math.round(rect.height)}px high: ${nameOf(it)}`);
    }
  }
  check(".own .card", ".seat", 34);
  check(".centre .private .card", ".centre", 34);
  check(".own-hand .card", ".own-hand", 60);
  check(".seat .card", ".seat", 24);
  check(".plate", ".seat", 14);
  check(".seat .hint", ".seat", 9);
  check(".centre .card", ".centre", 26);
  check(".centre :is(.tally, .printed > p, figcaption, .caption)", ".centre", 9);
  check(".controls :is(button, .amount)", ".controls", 28);
  check(".asides > button", ".asides", 28);
  check(".reminder > b", ".reminder", 12);
  check(".news .key", ".news", 14);
  check(".turn-line > *:not(:empty)", ".dock", 14);

  for (const it of all(":is(.seat, .centre) .spread > [data-card]:not(:last-child)")) {
    const [own, next] = [it, it.nextElementSibling].map((card) => card.getBoundingClientRect());
    if (next.left - own.left < 0.27 * own.width) found.push(`corner covered: ${nameOf(it)}`);
  }
  for (const it of all(".held")) {
    const { x, y } = it.getBoundingClientRect();
    // A square of 30 pixels, with the rank and the suit in it, takes a tap for this card.
    const spots = [2, 29].flatMap((across) => [2, 29].map((down) => [x + across, y + down]));
    const isOwn = (spot) => it.contains(document.elementFromPoint(...spot));
    if (!all('.held[aria-pressed="true"]').length && !spots.every(isOwn))
      found.push(`hard to tap: ${nameOf(it.firstChild)}`);
  }
  const isCut = (it) => it.scrollWidth > it.clientWidth + 1;
  for (const it of all(".name:not(.cut), .seat .hint")) if (isCut(it)) found.push(`cut: ${nameOf(it)}`);
  for (const it of all(".cut > :first-child"))
    if (isCut(it) && it.clientWidth < 22) found.push(`cut too short: ${nameOf(it.parentNode)}`);

  const boxes = all(".bar, .seat, .own-hand, .centre, .turn-line, .story, .controls").map((it) => [
    it,
    it.getBoundingClientRect(),
  ]);
  for (const [at, [one, a]] of boxes.entries()) {
    for (const [other, b] of boxes.slice(at + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) found.push(`${nameOf(one)} covers ${nameOf(other)}`);
    }
  }
  if (scrollY || document.documentElement.scrollWidth > innerWidth) found.push("the page scrolls");
  return found;
}
