"""Basic strategy, in brief."""

from croupier_engine import Move, Sight

from .counting import is_soft, pips
from .model import Rules
from .moves import Bet, Double, Hit, Split, Stand
from .view import View

# The house's up cards against which to split a pair, or to double a total. Its ace is 11.
SPLIT = {1: range(2, 12), 2: range(2, 8), 3: range(2, 8), 6: range(2, 7), 7: range(2, 8), 8: range(2, 12)}
DOUBLE_HARD = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
DOUBLE_SOFT = {15: range(4, 7), 16: range(4, 7), 17: range(3, 7), 18: range(3, 7)}


def late(sight: Sight[Rules, View]) -> Move:
    """Bets the least, and stands."""
    offer = sight.actions[0]
    return Bet(amount=offer.inputs[0].min or 1) if offer.action == "bet" else Stand()


def bot(sight: Sight[Rules, View]) -> Move:
    offered = {offer.action for offer in sight.actions}
    if "bet" in offered:
        return late(sight)
    hand = next(hand for hand in sight.view.hands if not hand.done)
    cards, up = sight.view.cards(hand.at), sight.view.house_total
    if "split" in offered and up in SPLIT.get(pips(cards[0]), ()):
        return Split()
    if "double" in offered and up in (DOUBLE_SOFT if is_soft(cards) else DOUBLE_HARD).get(hand.total, ()):
        return Double()
    if is_soft(cards):
        return Stand() if hand.total >= (18 if up <= 8 else 19) else Hit()
    return Stand() if hand.total >= (13 if up <= 3 else 12 if up <= 6 else 17) else Hit()
