"""The bot sheds its lowest cards first, and keeps its sets whole while it has time to."""

from itertools import groupby

from croupier_engine import Move, PlayCards, Sight, rank_of
from croupier_engine.games.president.climbing import PassTurn
from croupier_engine.games.president.state import Rules, strength
from croupier_engine.games.president.tribute import GiveBack
from croupier_engine.games.president.view import View

_HIGH = 13  # a set of kings or better is worth more split


def choose(sight: Sight[Rules, View]) -> Move:
    offer, size = sight.actions[0], len(sight.view.to_beat)
    if not offer.inputs:
        return PassTurn()
    cards = sorted(offer.inputs[0].choices or (), key=lambda card: strength(sight.rules, card))
    sets = [tuple(alike) for _, alike in groupby(cards, rank_of)]
    if offer.action == GiveBack.action:
        low_singles = [it[0] for it in sets[: len(sets) // 2] if len(it) == 1]
        return GiveBack(tuple(dict.fromkeys(low_singles + cards))[: offer.inputs[0].min])
    if not size:
        # With two sets left, the higher wins the lead for the lower.
        is_sure = len(sets) == 2 and strength(sight.rules, cards[-1]) >= _HIGH
        return PlayCards(sets[-1] if is_sure else sets[0])
    cheap = [it for it in sets if len(it) == size or strength(sight.rules, it[0]) >= _HIGH]
    return PlayCards(cheap[0][:size]) if cheap else PassTurn()
