"""Drinks to give and cards to pass, which hold up play until they are settled."""

from collections import Counter
from typing import Annotated

from msgspec.structs import replace

from croupier_engine.cards import without
from croupier_engine.events import Detail
from croupier_engine.games.good_bad_ugly.state import Debt, Rules, State
from croupier_engine.moves import Action, Move
from croupier_engine.play import Play, hand_of
from croupier_engine.refusal import illegal
from croupier_engine.shapes import AMOUNT, Between, Shape
from croupier_engine.typed import Card, SeatNumber
from croupier_engine.words import counted, face, listed


class Owed(Debt, Detail, frozen=True):
    """A seat must give drinks or pass cards."""


class Gift(Shape, frozen=True):
    """Drinks for one player."""

    to: Annotated[SeatNumber, "One of the action's `targets`."]
    amount: Annotated[int, "How many that seat gets.", AMOUNT]


class GiveDrinks(Move, frozen=True):
    """Give the drinks that a seat owes

    All of them in one request, split freely among the other players.
    """

    action = "give"

    drinks: Annotated[
        tuple[Gift, ...], "Who gets how many, adding up to the action's `amount`.", Between(0, 100)
    ]

    def check(self, offer: Action) -> None:
        for gift in self.drinks:
            _check_target("drinks", gift.to, offer)
        total = sum(gift.amount for gift in self.drinks)
        if total != offer.amount:
            raise illegal("drinks", f"The amounts must add up to {offer.amount}, not {total}.")


class PassCard(Move, frozen=True):
    """Pass a card that a seat owes

    After an ugly flip, each matching card goes to another player, one card a request.
    """

    action = "pass"

    card: Annotated[Card, "One of the action's `cards`, such as `10D`."]
    to: Annotated[SeatNumber, "One of the action's `targets`."]

    def check(self, offer: Action) -> None:
        cards = offer.cards or ()
        if self.card not in cards:
            raise illegal("card", f"Pass {listed(cards, 'or')}.")
        _check_target("to", self.to, offer)


def _check_target(field: str, seat: int, offer: Action) -> None:
    targets = offer.targets or ()
    if seat not in targets:
        raise illegal(field, f"Seat {seat} cannot receive this. Choose seat {listed(targets, 'or')}.")


def owe(play: Play[Rules], state: State, debt: Debt) -> State:
    if debt.cards:
        duty = f"must pass {listed(map(face, debt.cards))}"
    else:
        duty = f"has {counted(debt.drinks or 0, play.unit)} to give"
    play.say(Owed(debt.seat, debt.drinks, debt.cards), f"{play.names[debt.seat]} {duty}.")
    return replace(state, debts=(*state.debts, debt))


def offer(state: State, debt: Debt) -> Action:
    targets = tuple(hand.seat for hand in state.hands if hand.seat != debt.seat)
    if debt.cards:
        return Action(action="pass", seat=debt.seat, prompt="Pass a card", cards=debt.cards, targets=targets)
    prompt = f"Give out {debt.drinks}"
    return Action(action="give", seat=debt.seat, prompt=prompt, amount=debt.drinks, targets=targets)


def give(play: Play[Rules], state: State, seat: int, move: GiveDrinks) -> State:
    shares = Counter[int]()  # merged, or naming a seat twice would get round `max_drinks`
    for gift in move.drinks:
        shares[gift.to] += gift.amount
    for receiver, amount in shares.items():
        play.drink(receiver, amount, given_by=seat)
    return forgiven(state, seat)


def pass_card(play: Play[Rules], state: State, seat: int, move: PassCard) -> State:
    text = f"{play.names[seat]} passes {face(move.card)} to {play.names[move.to]}."
    play.move(hand_of(seat), hand_of(move.to), text, up=[move.card])
    state = state.holding(seat, without(state.cards_of(seat), [move.card]))
    state = state.holding(move.to, (*state.cards_of(move.to), move.card))
    debts = (replace(debt, cards=without(debt.cards or (), [move.card])) for debt in state.debts)
    return replace(state, debts=tuple(debt for debt in debts if debt.cards))


def forgiven(state: State, seat: int) -> State:
    return replace(state, debts=tuple(debt for debt in state.debts if debt.seat != seat))
