// Cards slide from where they were, and new ones from the deck.

/** @param {Element} root */
const cardsOn = (root) => [...root.querySelectorAll(".felt .card")];

/** A face-up card is the same card wherever it is drawn. @param {Element} card */
const identity = (card) => card.getAttribute("data-card") ?? card;

/** @param {Element} root @param {() => void} redraw */
export function withMotion(root, redraw) {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();
  const before = cardsOn(root);
  const places = new Map(before.map((card) => [identity(card), card.getBoundingClientRect()]));
  const deck = (
    root.querySelector(".next .pack") ?? root.querySelector(".pack, .centre")
  )?.getBoundingClientRect();
  redraw();
  if (!deck) return;
  const moves = cardsOn(root)
    .filter((card) => !before.includes(card))
    .map((card) => ({ card, from: places.get(identity(card)) ?? deck, to: card.getBoundingClientRect() }));
  moves.forEach(({ card, from, to }, at) => {
    // Its box may be scaled, and a slide is scaled with it.
    const scale = to.width / card.clientWidth || 1;
    const x = (from.x + from.width / 2 - to.x - to.width / 2) / scale;
    const y = (from.y + from.height / 2 - to.y - to.height / 2) / scale;
    card.animate([{ transform: `translate(${x}px, ${y}px) rotateY(60deg)` }, { transform: "none" }], {
      duration: 380,
      delay: Math.min(at * 35, 400),
      easing: "ease-out",
      fill: "backwards",
    });
  });
}
