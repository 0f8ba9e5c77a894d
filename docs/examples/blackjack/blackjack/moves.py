"""The moves, and when each is offered."""

from typing import Annotated

from croupier_engine import Action, Input, Move, Words, tr, tr_later

from .counting import pips
from .model import Rules, State


class Bet(Move, frozen=True):
    """Bet on the next hand

    Every seat bets at once, and then the cards are dealt.
    """

    action = "bet"
    words = Words(tr_later("bet, stake"))

    amount: Annotated[int, "The chips to bet."]


class Hit(Move, frozen=True):
    """Take another card"""

    action = "hit"
    words = Words(tr_later("hit, hit me, twist"))


class Stand(Move, frozen=True):
    """Take no more cards"""

    action = "stand"
    words = Words(tr_later("stand, stick"))


class Double(Move, frozen=True):
    """Double the bet, and take one last card"""

    action = "double"
    words = Words(tr_later("double, double down"))


class Split(Move, frozen=True):
    """Make two hands of a pair, each with the same bet"""

    action = "split"
    words = Words(tr_later("split"))


def offers(rules: Rules, state: State) -> list[Action]:
    if state.to_bet:
        return [offer_bet(rules, seat, state.chips[seat]) for seat in state.to_bet]
    hand = state.to_play[0]
    first, second, *more = state.cards(hand.at)
    prompts = {"hit": tr("Hit"), "stand": tr("Stand")}
    if not more and state.chips[hand.seat] >= hand.bet:
        prompts["double"] = tr("Double")
        if pips(first) == pips(second) and not state.has_split(hand.seat):
            prompts["split"] = tr("Split")
    return [Action(action=action, seat=hand.seat, prompt=prompt) for action, prompt in prompts.items()]


def offer_bet(rules: Rules, seat: int, chips: int) -> Action:
    amount = Input.number("amount", min(rules.min_bet, chips), min(rules.max_bet, chips))
    return Action(action="bet", seat=seat, prompt=tr("Place your bet"), inputs=[amount])
