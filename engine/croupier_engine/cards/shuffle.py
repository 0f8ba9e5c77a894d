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

        def place(card: str) -> bytes:
            digest = keyed.copy()
            digest.update(f"{number}:{card}:{self.cut}".encode())
            return digest.digest()

        cards = sorted(pack, key=place)
        top = [card for card in self.stack[number] if card in cards] if number < len(self.stack) else []
        return (*top, *(card for card in cards if card not in top))

    def luck(self, move: int | str) -> float:
        """A random number from 0 up to 1 for a bot. It reveals nothing about any shuffle."""
        return int.from_bytes(hmac.digest(self.seed, f"luck:{move}".encode(), "sha256")[:6]) / 2**48


def picked(items: Sequence[T], luck: float) -> T:
    """Picks an item at random, using a `luck` from 0 up to 1."""
    return items[int(luck * len(items))]
