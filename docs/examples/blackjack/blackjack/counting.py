"""What cards are worth."""

from collections.abc import Sequence

from croupier_engine import value_of


def pips(card: str) -> int:
    return min(value_of(card, ace="low"), 10)


def is_soft(cards: Sequence[str]) -> bool:
    """Whether an ace counts as 11."""
    return 1 in map(pips, cards) and sum(map(pips, cards)) <= 11


def total(cards: Sequence[str]) -> int:
    return sum(map(pips, cards)) + (10 if is_soft(cards) else 0)


def is_blackjack(cards: Sequence[str]) -> bool:
    return len(cards) == 2 and total(cards) == 21
