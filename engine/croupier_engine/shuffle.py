"""The committed shuffle: every order in a round follows from its seed and its cut."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from croupier_engine.shapes import Shape

T = TypeVar("T")


@lru_cache(maxsize=256)  # every view has two
def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Shuffler(Shape, frozen=True):
    seed: bytes
    cut: str
    stack: tuple[tuple[str, ...], ...] = ()

    def order(self, number: int, pack: Iterable[str]) -> tuple[str, ...]:
        """Shuffle `number` of the round, top card first."""
        keyed = hmac.new(self.seed, digestmod="sha256")  # copying it costs less than keying it again

        def place(card: str) -> bytes:
            digest = keyed.copy()
            digest.update(f"{number}:{card}:{self.cut}".encode())
            return digest.digest()

        cards = sorted(pack, key=place)
        top = [card for card in self.stack[number] if card in cards] if number < len(self.stack) else []
        return (*top, *(card for card in cards if card not in top))

    def luck(self, move: int | str) -> float:
        """A number from 0 up to 1 for a bot, which tells it nothing about any shuffle."""
        return int.from_bytes(hmac.digest(self.seed, f"luck:{move}".encode(), "sha256")[:6]) / 2**48


def picked(items: Sequence[T], luck: float) -> T:
    return items[int(luck * len(items))]
