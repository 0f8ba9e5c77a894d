"""The best five of up to seven cards, any of which may be wild."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from croupier_engine.cards import VALUES, rank_of, seniority, suit_of, value_of
from croupier_engine.words import RANK_NAMES, rank_plural, with_article

# A category, then the ranks of up to five cards, most telling first. Tuples compare as hands do:
# a shorter one is the lesser, so any kicker beats a missing one.
Strength = tuple[int, ...]

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, FIVE = range(10)
ACE = 14

_RANK_OF_VALUE = {value: rank for rank, value in VALUES["high"].items()}
_HIGHEST_FIRST = range(ACE, 1, -1)
_STRAIGHTS = [*(tuple(range(top, top - 5, -1)) for top in range(ACE, 5, -1)), (5, 4, 3, 2, ACE)]


def strength(cards: Sequence[str], wild: str | None = None) -> Strength:
    naturals = [card for card in cards if rank_of(card) != wild]
    wilds = len(cards) - len(naturals)
    best = _sets(sorted(map(value_of, naturals), reverse=True), wilds)
    if len(cards) < 5:
        return best
    if run := _straight({value_of(card) for card in naturals}, wilds):
        best = max(best, (STRAIGHT, *run))
    for suited in _flush_draws(naturals, wilds).values():
        best = max(best, _suited(suited, wilds))
    return best


def _sets(values: list[int], wilds: int) -> Strength:
    """Wilds all join the largest set, which always beats sharing them out."""
    if not values and not wilds:
        return (HIGH_CARD,)
    top = max(values, key=lambda value: min(values.count(value) + wilds, 5), default=ACE)
    size = min(values.count(top) + wilds, 5)
    rest = [value for value in values if value != top]
    if size in (2, 3) and (pair := next((value for value in rest if rest.count(value) > 1), None)):
        kickers = [value for value in rest if value != pair]
        return (FULL_HOUSE if size == 3 else TWO_PAIR, *([top] * size + [pair] * 2 + kickers)[:5])
    return ((HIGH_CARD, PAIR, TRIPS, QUADS, FIVE)[size - 1], *([top] * size + rest)[:5])


def _straight(values: set[int], wilds: int) -> tuple[int, ...] | None:
    if len(values) + wilds < 5:
        return None
    return next((run for run in _STRAIGHTS if len(values.intersection(run)) + wilds >= 5), None)


def _flush_draws(naturals: Iterable[str], wilds: int) -> dict[str, set[int]]:
    by_suit: dict[str, set[int]] = {}
    for card in naturals:
        by_suit.setdefault(suit_of(card), set()).add(value_of(card))
    return {suit: values for suit, values in by_suit.items() if len(values) + wilds >= 5}


def _suited(values: set[int], wilds: int) -> Strength:
    if run := _straight(values, wilds):
        return (STRAIGHT_FLUSH, *run)
    # A flush has five different ranks, so wilds take the highest that are missing.
    filled = [value for value in _HIGHEST_FIRST if value not in values][:wilds]
    return (FLUSH, *sorted([*values, *filled], reverse=True)[:5])


class Part(NamedTuple):
    """A card of a hand, and what it plays as. The suit matters only in a flush."""

    card: str
    rank: str
    suit: str | None


def best_five(cards: Sequence[str], wild: str | None = None) -> list[Part]:
    """The cards that make the hand, most telling first."""
    hand = strength(cards, wild)
    naturals = sorted((card for card in cards if rank_of(card) != wild), key=seniority, reverse=True)
    wilds = [card for card in cards if rank_of(card) == wild]
    suit = None
    if hand[0] in (FLUSH, STRAIGHT_FLUSH):
        draws = _flush_draws(naturals, len(wilds))
        suit = max(draws, key=lambda suit: _suited(draws[suit], len(wilds)))
        naturals = [card for card in naturals if suit_of(card) == suit]

    five = []
    for value in hand[1:]:
        natural = next((card for card in naturals if value_of(card) == value), None)
        if natural:
            naturals.remove(natural)
        five.append(Part(natural or wilds.pop(0), _RANK_OF_VALUE[value], suit))
    return five


def name_of(hand: Strength) -> str:
    category, *values = hand
    if not values:
        return "no cards"
    ranks = [_RANK_OF_VALUE[value] for value in values]
    high, many = RANK_NAMES[ranks[0]], rank_plural(ranks[0])
    others = rank_plural(ranks[min(3, len(ranks) - 1)])
    if category == STRAIGHT_FLUSH and values[0] == ACE:
        return "a royal flush"
    return {
        HIGH_CARD: f"{high} high",
        PAIR: f"a pair of {many}",
        TWO_PAIR: f"two pair, {many} and {others}",
        TRIPS: f"three {many}",
        STRAIGHT: with_article(f"{high}-high straight"),
        FLUSH: with_article(f"{high}-high flush"),
        FULL_HOUSE: f"a full house, {many} over {others}",
        QUADS: f"four {many}",
        STRAIGHT_FLUSH: with_article(f"{high}-high straight flush"),
        FIVE: f"five {many}",
    }[category]
