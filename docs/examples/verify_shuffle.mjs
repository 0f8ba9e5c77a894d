// Checks one round's cards against its seed. Usage: node verify_shuffle.mjs EVENTS.json [ROUND]

import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const PACK = RANKS.flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const SPADES = PACK.filter((card) => card.endsWith("S"));

/** @typedef {Record<string, any>} Json */
/** @typedef {{name: string, up: string[], down: string[]}} Place */

/** @param {unknown} condition @param {string} complaint */
function check(condition, complaint) {
  if (!condition) {
    console.error(`Not verified: ${complaint}.`);
    process.exit(1);
  }
}

// From its `round_started` to its `round_ended`. With no number, the last round that ended.
/** @param {Json[]} log @param {number | undefined} wanted */
function eventsOfRound(log, wanted) {
  const number = wanted ?? log.findLast((event) => event.round_ended)?.round_ended.round ?? 0;
  const start = log.findIndex((event) => event.round_started?.round === number);
  const end = log.findIndex((event) => event.round_ended?.round === number);
  check(start >= 0 && end >= 0, "the events do not hold that whole round");
  return [log.slice(0, start), log.slice(start, end + 1)];
}

/** @param {Buffer} seed @param {number} number @param {string} cut @param {string[]} pack */
function shuffle(seed, number, cut, pack) {
  /** @param {string} card */
  const key = (card) => createHmac("sha256", seed).update(`${number}:${card}:${cut}`).digest();
  return pack.toSorted((a, b) => Buffer.compare(key(a), key(b)));
}

// Follows every card, face up or not, from the shuffle to where the events put it.
class Cards {
  places = new Map();
  checked = 0;

  /** @param {string} name @param {number} [seat] @returns {Place} */
  at(name, seat) {
    const key = name === "hand" ? `hand ${seat}` : name;
    if (!this.places.has(key)) this.places.set(key, { name, up: [], down: [] });
    return this.places.get(key);
  }

  outOfDeck() {
    return [...this.places.values()].flatMap(({ name, up, down }) =>
      name === "deck" ? [] : [...up, ...down],
    );
  }

  /** @param {Json} moved */
  move(moved) {
    const origin = this.at(moved.from_place, moved.from_seat);
    const target = this.at(moved.to_place, moved.to_seat);
    const hidden = moved.count - moved.cards.length;
    check(hidden >= 0, "more cards are shown than moved");
    for (const card of moved.cards) {
      // Within one place, a card can only turn over.
      if (origin.up.includes(card) && origin !== target) origin.up.splice(origin.up.indexOf(card), 1);
      else this.turn(origin, card);
    }
    check(hidden <= origin.down.length, `the ${origin.name} has too few cards`);
    const unseen = origin.down.splice(0, hidden);
    if (target.name === "deck") return; // cards that go back are shuffled before any is drawn
    target.up.push(...moved.cards);
    target.down.splice(target.name === "bus" ? 0 : target.down.length, 0, ...unseen);
  }

  // A hand's cards are shown in any order; all others are turned first card first.
  /** @param {Place} origin @param {string} card */
  turn(origin, card) {
    const at = origin.down.indexOf(card);
    check(origin.name === "hand" ? at >= 0 : at === 0, `${card} is not the card that was dealt`);
    origin.down.splice(at, 1);
    this.checked += 1;
  }
}

/** @param {Json[]} log @param {number | undefined} number */
function verify(log, number) {
  const [earlier, events] = eventsOfRound(log, number);
  const started = events[0].round_started;
  const ended = events[events.length - 1].round_ended;
  check(ended.seed, "the seed was not revealed");
  const seed = Buffer.from(ended.seed, "hex");
  const digest = createHash("sha256").update(seed).digest("hex");
  check(digest === started.commitment, "the seed does not match the commitment");
  const promise = earlier.map((event) => event[event.type].next_commitment).findLast(Boolean);
  check(!promise || promise === digest, "another commitment was published before the round");
  check(!started.stacked, "the deck was stacked");
  const unbroken = events.every((event, at) => event.seq === events[0].seq + at);
  check(unbroken, "events are missing");

  const cards = new Cards();
  let shuffles = 0;
  for (const { shuffled, cards_moved: moved } of events) {
    if (shuffled) {
      check(shuffled.number === shuffles, "a shuffle is out of sequence");
      const leftOut = shuffled.left_out.toSorted();
      check(leftOut.join() === cards.outOfDeck().sort().join(), "the wrong cards were left out");
      const pack = PACK.filter((card) => !leftOut.includes(card));
      cards.at("deck").down = shuffle(seed, shuffles, started.cut, pack);
      shuffles += 1;
    } else if (moved) {
      // Only the row of Fuck the Dealer is laid before the shuffle.
      if (!shuffles) cards.at("deck").down = [...SPADES];
      cards.move(moved);
    }
  }
  return `Round ${started.round} is verified. Cards checked: ${cards.checked}.`;
}

const [path, round] = process.argv.slice(2);
check(path, "give a file of events and, if you wish, a round's number");
const log = JSON.parse(readFileSync(path, "utf8"));
console.log(verify(log.events ?? log, round ? Number(round) : undefined));
