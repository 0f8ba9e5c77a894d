"""The committed shuffle: every order in a round follows from its seed and its cut."""

import hashlib
import hmac
from collections.abc import Iterable

from croupier_engine.shapes import Shape


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Shuffler(Shape, frozen=True):
    seed: bytes
    cut: str
    stack: tuple[tuple[str, ...], ...] = ()

    def order(self, number: int, pack: Iterable[str]) -> tuple[str, ...]:
        """Shuffle `number` of the round, top card first."""
        cards = sorted(pack, key=lambda card: self._digest(f"{number}:{card}:{self.cut}"))
        top = [card for card in self.stack[number] if card in cards] if number < len(self.stack) else []
        return (*top, *(card for card in cards if card not in top))

    def luck(self, move: int) -> float:
        """A number from 0 up to 1 for a bot, which tells it nothing about any shuffle."""
        return int.from_bytes(self._digest(f"luck:{move}")[:6]) / 2**48

    def _digest(self, message: str) -> bytes:
        return hmac.digest(self.seed, message.encode(), "sha256")
