"""Checks one round's cards against its seed. Usage: python verify_shuffle.py EVENTS.json [ROUND]"""

import hashlib
import hmac
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Place = tuple[str, int | None]

PACK = [rank + suit for rank in "A 2 3 4 5 6 7 8 9 10 J Q K".split() for suit in "CDHS"]
SPADES = [card for card in PACK if card.endswith("S")]


def require(condition: bool, complaint: str) -> None:
    if not condition:
        sys.exit(f"Not verified: {complaint}.")


def events_of_round(events: list[Json], number: int | None) -> tuple[list[Json], list[Json]]:
    """From its `round_started` to its `round_ended`. With no number, the last round that ended."""
    starts = {e["round_started"]["round"]: at for at, e in enumerate(events) if "round_started" in e}
    ends = {e["round_ended"]["round"]: at for at, e in enumerate(events) if "round_ended" in e}
    number = number or max(ends, default=None)
    require(number in starts and number in ends, "the events do not hold that whole round")
    return events[: starts[number]], events[starts[number] : ends[number] + 1]


def shuffle(seed: bytes, number: int, cut: str, pack: list[str]) -> list[str]:
    return sorted(pack, key=lambda card: hmac.digest(seed, f"{number}:{card}:{cut}".encode(), "sha256"))


class Cards:
    """Follows every card, face up or not, from the shuffle to where the events put it."""

    def __init__(self) -> None:
        self.deck: list[str] = []
        self.up: dict[Place, list[str]] = defaultdict(list)
        self.down: dict[Place, list[str]] = defaultdict(list)
        self.checked = 0

    def out_of_deck(self) -> list[str]:
        return [card for cards in (*self.up.values(), *self.down.values()) for card in cards]

    def move(self, moved: Json) -> None:
        origin = moved["from_place"], moved.get("from_seat") if moved["from_place"] == "hand" else None
        target = moved["to_place"], moved.get("to_seat") if moved["to_place"] == "hand" else None
        shown, hidden = moved["cards"], moved["count"] - len(moved["cards"])
        require(hidden >= 0, "more cards are shown than moved")
        for card in shown:
            if card in self.up[origin] and origin != target:  # within one place, a card can only turn over
                self.up[origin].remove(card)
            else:
                self.turn(origin, card)
        source = self.deck if origin[0] == "deck" else self.down[origin]
        require(hidden <= len(source), f"the {origin[0]} has too few cards")
        unseen, source[:hidden] = source[:hidden], []
        if target[0] != "deck":  # cards that go back are shuffled before any is drawn
            self.up[target] += shown
            at = 0 if target[0] == "bus" else len(self.down[target])
            self.down[target][at:at] = unseen

    def turn(self, origin: Place, card: str) -> None:
        source = self.deck if origin[0] == "deck" else self.down[origin]
        # A hand's cards are shown in any order; all others are turned first card first.
        require(
            card in (source if origin[0] == "hand" else source[:1]), f"{card} is not the card that was dealt"
        )
        source.remove(card)
        self.checked += 1


def verify(events: list[Json], number: int | None = None) -> str:
    earlier, events = events_of_round(events, number)
    started, ended = events[0]["round_started"], events[-1]["round_ended"]
    require("seed" in ended, "the seed was not revealed")
    seed, commitment = bytes.fromhex(ended["seed"]), started["commitment"]
    require(hashlib.sha256(seed).hexdigest() == commitment, "the seed does not match the commitment")
    promises = [e[e["type"]]["next_commitment"] for e in earlier if "next_commitment" in e[e["type"]]]
    require(promises[-1:] in ([], [commitment]), "another commitment was published before the round")
    require(not started["stacked"], "the deck was stacked")
    require(
        [e["seq"] - at for at, e in enumerate(events)] == [events[0]["seq"]] * len(events),
        "events are missing",
    )

    cards, shuffles = Cards(), 0
    for event in events:
        if shuffled := event.get("shuffled"):
            require(shuffled["number"] == shuffles, "a shuffle is out of sequence")
            require(
                sorted(shuffled["left_out"]) == sorted(cards.out_of_deck()), "the wrong cards were left out"
            )
            pack = [card for card in PACK if card not in shuffled["left_out"]]
            cards.deck = shuffle(seed, shuffles, started["cut"], pack)
            shuffles += 1
        elif moved := event.get("cards_moved"):
            if not shuffles:  # only the row of Fuck the Dealer is laid before the shuffle
                cards.deck = list(SPADES)
            cards.move(moved)
    return f"Round {started['round']} is verified. Cards checked: {cards.checked}."


if __name__ == "__main__":
    require(len(sys.argv) in (2, 3), "give a file of events and, if you wish, a round's number")
    log = json.loads(Path(sys.argv[1]).read_bytes())
    print(verify(log["events"] if isinstance(log, dict) else log, *map(int, sys.argv[2:])))
