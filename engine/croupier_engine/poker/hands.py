"""Ranks poker hands: finds the best five of up to seven cards, any of which may be wild."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from croupier_engine.cards.standard import PACK, VALUES, rank_of, seniority, suit_of, value_of
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.language.words import Rank

# A category, then the ranks of up to five cards, most telling first. Tuples compare as hands do:
# a shorter one is the lesser, so any kicker beats a missing one.
Strength = tuple[int, ...]

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, FIVE = range(10)
ACE = 14

_RANK_OF_VALUE = {value: rank for rank, value in VALUES["high"].items()}
_VALUE = {card: value_of(card) for card in PACK}
_HIGHEST_FIRST = range(ACE, 1, -1)
_STRAIGHTS = [*(tuple(range(top, top - 5, -1)) for top in range(ACE, 5, -1)), (5, 4, 3, 2, ACE)]


def strength(cards: Sequence[str], wild: str | None = None) -> Strength:
    naturals = [card for card in cards if rank_of(card) != wild] if wild else cards
    wilds = len(cards) - len(naturals)
    values = sorted([_VALUE[card] for card in naturals], reverse=True)
    best = _sets(values, wilds)
    if len(cards) < 5:
        return best
    if run := _straight(set(values), wilds):
        best = max(best, (STRAIGHT, *run))
    for suited in _flush_draws(naturals, wilds).values():
        best = max(best, _suited(suited, wilds))
    return best


def _sets(values: list[int], wilds: int) -> Strength:
    """Ranks a hand by its pairs, trips and so on. All wilds join the largest set, which is always best."""
    if not values and not wilds:
        return (HIGH_CARD,)
    if wilds:  # with wilds, a higher rank may reach five of a kind even if it has fewer cards
        top = max(values, key=lambda value: min(values.count(value) + wilds, 5), default=ACE)
    else:
        top = max(values, key=values.count)
    size = min(values.count(top) + wilds, 5)
    rest = [value for value in values if value != top]
    if size in (2, 3) and (pair := next((value for value in rest if rest.count(value) > 1), None)):
        kickers = [value for value in rest if value != pair]
        return (FULL_HOUSE if size == 3 else TWO_PAIR, *([top] * size + [pair] * 2 + kickers)[:5])
    return ((HIGH_CARD, PAIR, TRIPS, QUADS, FIVE)[size - 1], *([top] * size + rest)[:5])


def _straight(values: set[int], wilds: int) -> tuple[int, ...] | None:
    if len(values) + wilds < 5:
        return None
    for run in _STRAIGHTS:
        if len(values.intersection(run)) + wilds >= 5:
            return run
    return None


def ranks_to_a_straight(cards: Iterable[str]) -> set[int]:
    """The card values that would each complete a straight."""
    values = set(map(value_of, cards))
    return {value for run in _STRAIGHTS if len(missing := set(run) - values) == 1 for value in missing}


def _flush_draws(naturals: Iterable[str], wilds: int) -> dict[str, set[int]]:
    by_suit: dict[str, set[int]] = {}
    for card in naturals:
        by_suit.setdefault(suit_of(card), set()).add(_VALUE[card])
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


def best_five(cards: Sequence[str], wild: str | None = None, hand: Strength = ()) -> list[Part]:
    """The cards that make the hand, most significant first. Pass their strength as `hand` if it is known."""
    hand = hand or strength(cards, wild)
    naturals = sorted((card for card in cards if rank_of(card) != wild), key=seniority, reverse=True)
    wilds = [card for card in cards if rank_of(card) == wild]
    suit = None
    if hand[0] in (FLUSH, STRAIGHT_FLUSH):
        draws = _flush_draws(naturals, len(wilds))
        suit = max(draws, key=lambda suit: _suited(draws[suit], len(wilds)))
        naturals = [card for card in naturals if suit_of(card) == suit]

    five = []
    for value in hand[1:]:
        natural = next((card for card in naturals if _VALUE[card] == value), None)
        if natural:
            naturals.remove(natural)
        five.append(Part(natural or wilds.pop(0), _RANK_OF_VALUE[value], suit))
    return five


_NAMES = {
    HIGH_CARD: tr_later("{rank} high"),
    PAIR: tr_later("a pair of {rank:plural}"),
    TWO_PAIR: tr_later("two pair, {rank:plural} and {other:plural}"),
    TRIPS: tr_later("three {rank:plural}"),
    STRAIGHT: tr_later("{rank:a}-high straight"),
    FLUSH: tr_later("{rank:a}-high flush"),
    FULL_HOUSE: tr_later("a full house, {rank:plural} over {other:plural}"),
    QUADS: tr_later("four {rank:plural}"),
    STRAIGHT_FLUSH: tr_later("{rank:a}-high straight flush"),
    FIVE: tr_later("five {rank:plural}"),
}


def name_of(hand: Strength) -> str:
    category, *values = hand
    if not values:
        return tr("no cards")
    if category == STRAIGHT_FLUSH and values[0] == ACE:
        return tr("a royal flush")
    top, other = (Rank(_RANK_OF_VALUE[value]) for value in (values[0], values[:4][-1]))
    return tr(_NAMES[category], rank=top, other=other)
