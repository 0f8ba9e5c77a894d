"""Verifiable shuffles. Every card order in a round follows from the round's seed and the players' cut."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from croupier_engine.shapes import Shape

T = TypeVar("T")


@lru_cache(maxsize=256)  # every view needs two commitments
def commitment(seed: bytes) -> str:
    """The hash of a seed, which is published before the round so that the seed cannot be swapped."""
    return hashlib.sha256(seed).hexdigest()


class Shuffler(Shape, frozen=True):
    seed: bytes
    cut: str
    stack: tuple[tuple[str, ...], ...] = ()

    def order(self, number: int, pack: Iterable[str]) -> tuple[str, ...]:
        """Orders `pack` for the round's shuffle with that number, top card first."""
        keyed = hmac.new(self.seed, digestmod="sha256")  # copying it costs less than keying it again
        copies: dict[str, int] = {}

        def place(card: str) -> bytes:
            # Each further copy of a card is numbered, or all of them would sort to the same place.
            copies[card] = copy = copies.get(card, 0) + 1
            digest = keyed.copy()
            digest.update(f"{number}:{card if copy == 1 else f'{card}#{copy}'}:{self.cut}".encode())
            return digest.digest()

        cards, top = sorted(pack, key=place), []
        for card in self.stack[number] if number < len(self.stack) else ():
            if card in cards:
                cards.remove(card)
                top.append(card)
        return (*top, *cards)

    def luck(self, move: int | str) -> float:
        """A random number from 0 up to 1 for a bot. It reveals nothing about any shuffle."""
        return int.from_bytes(hmac.digest(self.seed, f"luck:{move}".encode(), "sha256")[:6]) / 2**48


def picked(items: Sequence[T], luck: float) -> T:
    """Picks an item at random, using a `luck` from 0 up to 1."""
    return items[int(luck * len(items))]
