"""Cards are plain strings, rank then suit: `AS`, `10D`."""

from collections.abc import Iterable
from typing import Literal

Ace = Literal["low", "high"]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}  # lowest first
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKER = "JOKER"
_RANK_OF = {card: card[:-1] for card in PACK}

VALUES: dict[Ace, dict[str, int]] = {
    "low": {rank: value for value, rank in enumerate(RANKS, start=1)},
    "high": {rank: value for value, rank in enumerate((*RANKS[1:], "A"), start=2)},
}


def rank_of(card: str) -> str:
    """The card's rank, which is one of `RANKS`: that of `10D` is `10`. Any other face is its own rank."""
    return _RANK_OF.get(card, card)


def suit_of(card: str) -> str:
    """The card's suit: `C`, `D`, `H` or `S`. It is empty for a card that is none of the 52."""
    return card[-1] if card in _RANK_OF else ""


def is_standard(card: str) -> bool:
    return card in _RANK_OF


def value_of(card: str, ace: Ace = "high") -> int:
    """The card's value, from 2 to 14, or from 1 to 13 if the ace is `low`."""
    return VALUES[ace][card[:-1]]


def seniority(card: str) -> tuple[int, str]:
    """A sort key with no ties: by rank with the ace high, then spades, hearts, diamonds, clubs."""
    return value_of(card), suit_of(card)


def by_suit(card: str) -> tuple[int, int]:
    """A sort key for a hand: by suit with the colours alternating, then by rank with the ace high."""
    return "CDSH".index(card[-1]), value_of(card)


def of_rank(cards: Iterable[str], rank: str | None) -> tuple[str, ...]:
    return tuple(card for card in cards if card[:-1] == rank)


def without(cards: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    gone = set(gone)
    return tuple(card for card in cards if card not in gone)


def taken_from(cards: Iterable[str], taken: Iterable[str]) -> tuple[str, ...]:
    """Removes one copy of each of `taken`, or raises ValueError if there is none."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)
