"""Checks one round's cards against its seed. Usage: python verify_shuffle.py EVENTS.json [ROUND]"""

import hashlib
import hmac
import json
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

PACK = [rank + suit for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split() for suit in "CDHS"]
SPADES = [card for card in PACK if card.endswith("S")]
# These use the 52 cards, and nobody chooses a card in secret, so they are held to more.
STRICT_GAMES = ["fuck_the_dealer", "good_bad_ugly", "good_bad_ugly_stud", "kings_cup", "texas_holdem"]
UNKNOWN = ""


def require(condition: bool, complaint: str) -> None:
    if not condition:
        sys.exit(f"Not verified: {complaint}.")


def minus(cards: list[str], taken: list[str]) -> list[str]:
    """Takes away one copy for each of `taken`, if there is one."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return left


def shuffle(seed: bytes, number: int, cut: str, pack: list[str]) -> list[str]:
    def key(at: int) -> bytes:
        copy = pack[: at + 1].count(pack[at])
        name = pack[at] if copy == 1 else f"{pack[at]}#{copy}"
        return hmac.digest(seed, f"{number}:{name}:{cut}".encode(), "sha256")

    return [pack[at] for at in sorted(range(len(pack)), key=key)]


@dataclass
class Place:
    up: list[str] = field(default_factory=list)
    down: list[str] = field(default_factory=list)
    maybe: list[str] = field(default_factory=list)  # what the UNKNOWN cards of `down` are among


class Cards:
    """Follows every card, face up or not, from the shuffle to where the events put it."""

    def __init__(self, pack: list[str], strict: bool) -> None:
        self.pack, self.strict, self.shuffled, self.checked = pack, strict, False, 0
        self.gather()

    def gather(self) -> None:
        """Puts the whole pack in the deck. Only the deck's `down` can be drawn."""
        self.places: dict[tuple[str, int | None], Place] = defaultdict(Place)
        self.deck = self.at("deck", None)
        self.lost: list[str] = []  # the UNKNOWN cards of all places
        if self.strict:  # only the row of Fuck the Dealer is laid before the shuffle
            self.deck.down, self.deck.up = list(SPADES), minus(PACK, SPADES)
        else:
            self.deck.down = list(self.pack)
            self.lose_track(self.deck)

    def at(self, name: str, seat: int | None) -> Place:
        return self.places[name, None if self.strict and name != "hand" else seat]

    def lose_track(self, place: Place) -> None:
        known = [card for card in place.down if card != UNKNOWN]
        self.lost += known
        place.maybe += known
        place.down = [UNKNOWN] * len(place.down)

    def narrow(self) -> None:
        """A copy that has been found can be nowhere else."""
        for place in self.places.values():
            place.maybe = minus(place.maybe, minus(place.maybe, self.lost)) if UNKNOWN in place.down else []

    def shuffle(self, shuffled: Json, seed: bytes, cut: str) -> None:
        pack, unnamed = (PACK, None) if self.strict else (shuffled.get("pack", PACK), shuffled.get("unnamed"))
        left_out, wrong = shuffled["left_out"], "the wrong cards were left out"
        if not self.strict and not left_out and unnamed is None and sorted(pack) == sorted(self.pack):
            self.gather()
        held = self.deck.up + self.deck.down
        cards = [card for card in held if card != UNKNOWN] + self.deck.maybe
        require(len(cards) <= len(held), "a shuffle cannot be verified, as cards chosen in secret went in")
        if unnamed is None:
            named = minus(pack, left_out)
            is_first = not (self.strict or self.shuffled)  # which may set cards aside, for a short pack
            require(not minus(left_out, pack) and not minus(named, cards), wrong)
            require(is_first or len(named) == len(cards), wrong)
            cards = named
        else:  # the count is 0 if the game has cards that it does not declare
            require(not left_out and unnamed == (0 if minus(cards, pack) else len(pack) - len(cards)), wrong)
        self.lost, self.shuffled = minus(self.lost, self.deck.maybe), True
        self.deck.up, self.deck.down = [], shuffle(seed, shuffled["number"], cut, cards)
        self.narrow()

    def move(self, moved: Json) -> None:
        origin = self.at(moved["from_place"], moved.get("from_seat"))
        target = self.at(moved["to_place"], moved.get("to_seat"))
        shown, hidden = moved["cards"], moved["count"] - len(moved["cards"])
        require(hidden >= 0, "more cards are shown than moved")
        require(self.shuffled or not hidden, "cards were dealt with no shuffle")
        if origin is target is self.deck and not self.strict:
            self.peek(shown)
            shown = []
        in_order = origin is self.deck or (self.strict and moved["from_place"] != "hand")
        for card in shown:
            turns_over = origin is target and (self.strict or card in origin.down)
            if card in origin.up and origin is not self.deck and not turns_over:
                origin.up.remove(card)
            else:
                self.turn(origin, card, in_order)
        if hidden and not (self.strict or in_order):
            origin.up, origin.down = [], origin.down + origin.up
            # The log tells neither which cards were chosen nor in what order they go under the deck.
            if hidden < len(origin.down) or (target is self.deck and hidden > 1):
                self.lose_track(origin)
        require(hidden <= len(origin.down), f"the {moved['from_place']} has too few cards")
        unseen, origin.down = origin.down[:hidden], origin.down[hidden:]
        if UNKNOWN in unseen and origin is not target:
            target.maybe += origin.maybe
        if target is self.deck:
            (target.up if self.strict else target.down).extend(shown + unseen)
        else:
            at = 0 if self.strict and moved["to_place"] == "bus" else len(target.down)
            target.up += shown
            target.down[at:at] = unseen
        self.narrow()

    def turn(self, origin: Place, card: str, in_order: bool) -> None:
        reach = origin.down[:1] if in_order else origin.down
        require(any(self.fits(origin, it, card) for it in reach), f"{card} is not the card that was dealt")
        if card in reach:
            origin.down.remove(card)
        else:
            origin.down.remove(UNKNOWN)
            origin.maybe.remove(card)
            self.lost.remove(card)
        if self.shuffled or self.strict:
            self.checked += 1

    def peek(self, shown: list[str]) -> None:
        """Cards that are turned up in the deck are its top or its bottom ones, and stay there."""
        deck, count = self.deck, len(shown)
        fit = count <= len(deck.down) and any(
            all(self.fits(deck, deck.down[first + at], card) for at, card in enumerate(shown))
            for first in (0, len(deck.down) - count)
        )
        require(fit, f"{' '.join(shown)} is not the card that was dealt")
        self.checked += count if self.shuffled else 0

    def fits(self, place: Place, lying: str, card: str) -> bool:
        return card in place.maybe if lying == UNKNOWN else card == lying


def events_of_run(log: list[Json], number: int | None) -> tuple[int, int]:
    """From the `round_started` that began with a fresh pack to the round's `round_ended`."""
    starts = {e["round_started"]["round"]: at for at, e in enumerate(log) if "round_started" in e}
    ends = {e["round_ended"]["round"]: at for at, e in enumerate(log) if "round_ended" in e}
    first = last = number or max(ends, default=0)
    require(last in starts and last in ends, "the events do not hold that whole round")
    while log[starts[first]]["round_started"].get("cards_kept"):
        first -= 1
        require(first in starts, f"the events do not hold round {first}, whose cards were kept")
    return starts[first], ends[last]


def seed_of(log: list[Json], at: int, strict: bool) -> bytes:
    """The seed of the round that starts there, checked against what was promised."""
    started = log[at]["round_started"]
    number, commitment = started["round"], started["commitment"]
    told = [e.get("round_ended") or e.get("seed_revealed") or {} for e in log[at:]]
    seeds = [it["seed"] for it in told if it.get("round") == number and "seed" in it]
    is_due = started.get("reveal_seed") and not strict
    require(
        bool(seeds),
        f"the seed of round {number} is still withheld" if is_due else "the seed was not revealed",
    )
    seed = bytes.fromhex(seeds[0])
    require(hashlib.sha256(seed).hexdigest() == commitment, "the seed does not match the commitment")
    promises = [e[e["type"]]["next_commitment"] for e in log[:at] if "next_commitment" in e[e["type"]]]
    require(promises[-1:] in ([], [commitment]), "another commitment was published before the round")
    require(not started["stacked"], "the deck was stacked")
    return seed


def verify(log: list[Json], number: int | None = None) -> str:
    start, end = events_of_run(log, number)
    events, ended = log[start : end + 1], log[end]["round_ended"]
    is_early = any("points" not in it for it in ended["results"])  # stored by release 1.0 or 1.1
    strict = is_early or any(e.get("round_started", {}).get("game") in STRICT_GAMES for e in events)
    require(not strict or events[0]["round_started"]["round"] == ended["round"], "that game keeps no cards")
    seeds = {at: seed_of(log, start + at, strict) for at, e in enumerate(events) if "round_started" in e}
    require(all(e["seq"] == events[0]["seq"] + at for at, e in enumerate(events)), "events are missing")

    packs = [e["shuffled"].get("pack", PACK) for e in events if "shuffled" in e]
    cards = Cards(packs[0] if packs else PACK, strict)
    for at, event in enumerate(events):
        if started := event.get("round_started"):
            seed, cut, shuffles, cards.checked = seeds[at], started["cut"], 0, 0
        elif shuffled := event.get("shuffled"):
            require(shuffled["number"] == shuffles, "a shuffle is out of sequence")
            cards.shuffle(shuffled, seed, cut)
            shuffles += 1
        elif moved := event.get("cards_moved"):
            cards.move(moved)
    return f"Round {ended['round']} is verified. Cards checked: {cards.checked}."


if __name__ == "__main__":
    require(len(sys.argv) in (2, 3), "give a file of events and, if you wish, a round's number")
    log = json.loads(Path(sys.argv[1]).read_bytes())
    print(verify(log["events"] if isinstance(log, dict) else log, *map(int, sys.argv[2:])))
