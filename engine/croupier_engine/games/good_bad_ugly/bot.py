"""The bot gives the answer that most unseen cards would make right, and passes cards to the fullest hand."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from croupier_engine.cards.shuffle import picked
from croupier_engine.cards.standard import PACK, without
from croupier_engine.games.good_bad_ugly.debts import PassCard
from croupier_engine.games.good_bad_ugly.questions import truth
from croupier_engine.games.good_bad_ugly.state import Rules
from croupier_engine.games.good_bad_ugly.view import View
from croupier_engine.hooks import Sight
from croupier_engine.inputs import Gift
from croupier_engine.moves import GiveDrinks, Guess, Move

T = TypeVar("T")


def choose(sight: Sight[Rules, View]) -> Move:
    view, offer = sight.view, sight.actions[0]
    held = {hand.seat: hand.cards for hand in view.hands}
    choices, targets = offer.inputs[0].choices or (), offer.inputs[-1].seats or ()
    if view.question:
        bus = view.bus.cards if view.bus else ()
        against = bus[-1:] or held[sight.seat]
        unseen = without(PACK, sum(held.values(), bus + view.discards))
        odds = Counter(truth(sight.rules, view.question.topic, against, card) for card in unseen)
        return Guess(_best(choices, [odds[choice] for choice in choices], sight.luck))
    if offer.action == PassCard.action:
        return PassCard(choices[0], _best(targets, [len(held[seat]) for seat in targets], sight.luck))
    return GiveDrinks((Gift(picked(targets, sight.luck), offer.amount or 0),))


def _best(options: Sequence[T], scores: Sequence[int], luck: float) -> T:
    best = [option for option, score in zip(options, scores, strict=True) if score == max(scores)]
    return picked(best, luck)
