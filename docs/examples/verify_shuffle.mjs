// Checks one round's cards against its seed. Usage: node verify_shuffle.mjs EVENTS.json [ROUND]

import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";

const RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ");
const PACK = RANKS.flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
const SPADES = PACK.filter((card) => card.endsWith("S"));
// These use the 52 cards, and nobody chooses a card in secret, so they are held to more.
const STRICT_GAMES = ["fuck_the_dealer", "good_bad_ugly", "good_bad_ugly_stud", "kings_cup", "texas_holdem"];
const UNKNOWN = "";

/** @typedef {Record<string, any>} Json */
// `maybe` is what the UNKNOWN cards of `down` are among.
/** @typedef {{up: string[], down: string[], maybe: string[]}} Place */

/** @param {unknown} condition @param {string} complaint */
function check(condition, complaint) {
  if (!condition) {
    console.error(`Not verified: ${complaint}.`);
    process.exit(1);
  }
}

// Takes away one copy for each of `taken`, if there is one.
/** @param {string[]} cards @param {string[]} taken */
function minus(cards, taken) {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

/** @param {string[]} cards @param {string[]} others */
const among = (cards, others) => !minus(cards, others).length;

/** @param {Buffer} seed @param {number} number @param {string} cut @param {string[]} pack */
function shuffle(seed, number, cut, pack) {
  const keyed = pack.map((card, at) => {
    const copy = pack.slice(0, at + 1).filter((it) => it === card).length;
    const name = copy === 1 ? card : `${card}#${copy}`;
    return { card, key: createHmac("sha256", seed).update(`${number}:${name}:${cut}`).digest() };
  });
  return keyed.sort((a, b) => Buffer.compare(a.key, b.key)).map(({ card }) => card);
}

// Follows every card, face up or not, from the shuffle to where the events put it.
class Cards {
  /** @type {Map<string, Place>} */
  places = new Map();
  /** @type {string[]} The UNKNOWN cards of all places. */
  lost = [];
  shuffled = false;
  checked = 0;

  /** @param {string[]} pack @param {boolean} strict */
  constructor(pack, strict) {
    this.pack = pack;
    this.strict = strict;
    this.gather();
  }

  get deck() {
    return this.at("deck");
  }

  // Puts the whole pack in the deck. Only the deck's `down` can be drawn.
  gather() {
    this.places.clear();
    this.lost = [];
    if (this.strict) {
      // Only the row of Fuck the Dealer is laid before the shuffle.
      this.deck.down = [...SPADES];
      this.deck.up = minus(PACK, SPADES);
    } else {
      this.deck.down = [...this.pack];
      this.loseTrack(this.deck);
    }
  }

  /** @param {string} name @param {number} [seat] */
  at(name, seat) {
    const key = JSON.stringify([name, this.strict && name !== "hand" ? null : seat]);
    const place = this.places.get(key) ?? { up: [], down: [], maybe: [] };
    this.places.set(key, place);
    return place;
  }

  /** @param {Place} place */
  loseTrack(place) {
    const known = place.down.filter((card) => card !== UNKNOWN);
    this.lost.push(...known);
    place.maybe.push(...known);
    place.down.fill(UNKNOWN);
  }

  // A copy that has been found can be nowhere else.
  narrow() {
    for (const place of this.places.values()) {
      place.maybe = place.down.includes(UNKNOWN) ? minus(place.maybe, minus(place.maybe, this.lost)) : [];
    }
  }

  /** @param {Json} shuffled @param {Buffer} seed @param {string} cut */
  shuffle(shuffled, seed, cut) {
    const { pack = PACK, unnamed } = this.strict ? /** @type {Json} */ ({}) : shuffled;
    const [leftOut, wrong] = [shuffled.left_out, "the wrong cards were left out"];
    const isWhole = among(pack, this.pack) && among(this.pack, pack);
    if (!this.strict && !leftOut.length && unnamed === undefined && isWhole) this.gather();
    const held = [...this.deck.up, ...this.deck.down];
    let cards = [...held.filter((card) => card !== UNKNOWN), ...this.deck.maybe];
    check(cards.length <= held.length, "a shuffle cannot be verified, as cards chosen in secret went in");
    if (unnamed === undefined) {
      const named = minus(pack, leftOut);
      const isFirst = !(this.strict || this.shuffled); // which may set cards aside, for a short pack
      check(among(leftOut, pack) && among(named, cards), wrong);
      check(isFirst || named.length === cards.length, wrong);
      cards = named;
    } else {
      // The count is 0 if the game has cards that it does not declare.
      check(!leftOut.length && unnamed === (among(cards, pack) ? pack.length - cards.length : 0), wrong);
    }
    this.lost = minus(this.lost, this.deck.maybe);
    this.shuffled = true;
    this.deck.up = [];
    this.deck.down = shuffle(seed, shuffled.number, cut, cards);
    this.narrow();
  }

  /** @param {Json} moved */
  move(moved) {
    const origin = this.at(moved.from_place, moved.from_seat);
    const target = this.at(moved.to_place, moved.to_seat);
    let shown = moved.cards;
    const hidden = moved.count - shown.length;
    check(hidden >= 0, "more cards are shown than moved");
    check(this.shuffled || !hidden, "cards were dealt with no shuffle");
    if (origin === target && origin === this.deck && !this.strict) {
      this.peek(shown);
      shown = [];
    }
    const inOrder = origin === this.deck || (this.strict && moved.from_place !== "hand");
    for (const card of shown) {
      const turnsOver = origin === target && (this.strict || origin.down.includes(card));
      const isUp = origin.up.includes(card) && origin !== this.deck && !turnsOver;
      if (isUp) origin.up = minus(origin.up, [card]);
      else this.turn(origin, card, inOrder);
    }
    if (hidden && !(this.strict || inOrder)) {
      origin.down.push(...origin.up.splice(0));
      // The log tells neither which cards were chosen nor in what order they go under the deck.
      if (hidden < origin.down.length || (target === this.deck && hidden > 1)) this.loseTrack(origin);
    }
    check(hidden <= origin.down.length, `the ${moved.from_place} has too few cards`);
    const unseen = origin.down.splice(0, hidden);
    if (unseen.includes(UNKNOWN) && origin !== target) target.maybe.push(...origin.maybe);
    if (target === this.deck) {
      (this.strict ? target.up : target.down).push(...shown, ...unseen);
    } else {
      target.up.push(...shown);
      target.down.splice(this.strict && moved.to_place === "bus" ? 0 : target.down.length, 0, ...unseen);
    }
    this.narrow();
  }

  /** @param {Place} origin @param {string} card @param {boolean} inOrder */
  turn(origin, card, inOrder) {
    const reach = inOrder ? origin.down.slice(0, 1) : origin.down;
    const fit = reach.some((it) => this.fits(origin, it, card));
    check(fit, `${card} is not the card that was dealt`);
    if (reach.includes(card)) {
      origin.down = minus(origin.down, [card]);
    } else {
      origin.down = minus(origin.down, [UNKNOWN]);
      origin.maybe = minus(origin.maybe, [card]);
      this.lost = minus(this.lost, [card]);
    }
    if (this.shuffled || this.strict) this.checked += 1;
  }

  // Cards that are turned up in the deck are its top or its bottom ones, and stay there.
  /** @param {string[]} shown */
  peek(shown) {
    const { deck } = this;
    const fit = [0, deck.down.length - shown.length].some((first) =>
      shown.every((card, at) => this.fits(deck, deck.down[first + at], card)),
    );
    check(fit, `${shown.join(" ")} is not the card that was dealt`);
    if (this.shuffled) this.checked += shown.length;
  }

  /** @param {Place} place @param {string} lying @param {string} card */
  fits(place, lying, card) {
    return lying === UNKNOWN ? place.maybe.includes(card) : card === lying;
  }
}

// From the `round_started` that began with a fresh pack to the round's `round_ended`.
/** @param {Json[]} log @param {number | undefined} number */
function eventsOfRun(log, number) {
  /** @param {number} round */
  const startOf = (round) => log.findIndex((event) => event.round_started?.round === round);
  let first = number ?? log.findLast((event) => event.round_ended)?.round_ended.round ?? 0;
  const end = log.findIndex((event) => event.round_ended?.round === first);
  check(startOf(first) >= 0 && end >= 0, "the events do not hold that whole round");
  while (log[startOf(first)].round_started.cards_kept) {
    first -= 1;
    check(startOf(first) >= 0, `the events do not hold round ${first}, whose cards were kept`);
  }
  return [startOf(first), end];
}

// The seed of the round that starts there, checked against what was promised.
/** @param {Json[]} log @param {number} at @param {boolean} strict */
function seedOf(log, at, strict) {
  const started = log[at].round_started;
  const told = log.slice(at).map((event) => event.round_ended ?? event.seed_revealed);
  const hex = told.find((it) => it?.round === started.round && it.seed)?.seed;
  const isDue = started.reveal_seed && !strict;
  check(hex, isDue ? `the seed of round ${started.round} is still withheld` : "the seed was not revealed");
  const seed = Buffer.from(hex, "hex");
  const digest = createHash("sha256").update(seed).digest("hex");
  check(digest === started.commitment, "the seed does not match the commitment");
  const promises = log.slice(0, at).map((event) => event[event.type].next_commitment);
  check(
    (promises.findLast(Boolean) ?? digest) === digest,
    "another commitment was published before the round",
  );
  check(!started.stacked, "the deck was stacked");
  return seed;
}

/** @param {Json[]} log @param {number | undefined} number */
function verify(log, number) {
  const [start, end] = eventsOfRun(log, number);
  const [events, ended] = [log.slice(start, end + 1), log[end].round_ended];
  // Stored by release 1.0 or 1.1.
  const isEarly = ended.results.some((/** @type {Json} */ it) => !("points" in it));
  const strict = isEarly || events.some((event) => STRICT_GAMES.includes(event.round_started?.game));
  check(!strict || events[0].round_started.round === ended.round, "that game keeps no cards");
  const seeds = events.map((event, at) => event.round_started && seedOf(log, start + at, strict));
  const unbroken = events.every((event, at) => event.seq === events[0].seq + at);
  check(unbroken, "events are missing");

  const cards = new Cards(events.find((event) => event.shuffled)?.shuffled.pack ?? PACK, strict);
  let [seed, cut, shuffles] = [seeds[0], "", 0];
  for (const [at, { round_started: started, shuffled, cards_moved: moved }] of events.entries()) {
    if (started) {
      [seed, cut, shuffles, cards.checked] = [seeds[at], started.cut, 0, 0];
    } else if (shuffled) {
      check(shuffled.number === shuffles, "a shuffle is out of sequence");
      cards.shuffle(shuffled, seed, cut);
      shuffles += 1;
    } else if (moved) {
      cards.move(moved);
    }
  }
  return `Round ${ended.round} is verified. Cards checked: ${cards.checked}.`;
}

const [path, round] = process.argv.slice(2);
check(path, "give a file of events and, if you wish, a round's number");
const log = JSON.parse(readFileSync(path, "utf8"));
console.log(verify(log.events ?? log, round ? Number(round) : undefined));
