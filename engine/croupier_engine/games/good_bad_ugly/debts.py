"""Drinks to give and cards to pass, which hold up play until they are settled."""

from typing import Annotated

from msgspec.structs import replace

from croupier_engine.cards.places import hand_of
from croupier_engine.cards.standard import without
from croupier_engine.events import Detail
from croupier_engine.games.good_bad_ugly.state import Debt, Rules, State
from croupier_engine.inputs import Input
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.language.typed import Card, SeatNumber
from croupier_engine.language.units import drinks
from croupier_engine.language.words import face
from croupier_engine.moves import Action, GiveDrinks, Move, Words
from croupier_engine.play import Play


class Owed(Debt, Detail, frozen=True):
    """A seat must give drinks or pass cards."""


class PassCard(Move, frozen=True):
    """Pass a card that a seat owes

    After an ugly flip, each matching card goes to another player, one card a request.
    """

    action = "pass"
    words = Words(tr_later("pass, give"))

    card: Annotated[Card, "One of the input's `choices`, such as `10D`."]
    to: Annotated[SeatNumber, "One of the input's `seats`."]


def owe(play: Play[Rules], state: State, debt: Debt) -> State:
    name = play.names[debt.seat]
    if debt.cards:
        text = tr("{name} must pass {cards}.", name=name, cards=list(map(face, debt.cards)))
    else:
        owed = debt.drinks or 0
        pourable = min(owed, (play.max_drinks or owed) * (len(state.hands) - 1))
        text = tr("{name} has {drinks} to give.", name=name, drinks=drinks(pourable))
    play.say(Owed(debt.seat, debt.drinks, debt.cards), text)
    return replace(state, debts=(*state.debts, debt))


def offer(state: State, debt: Debt) -> Action:
    others = tuple(hand.seat for hand in state.hands if hand.seat != debt.seat)
    if not debt.cards:
        return GiveDrinks.offer(debt.seat, debt.drinks or 0, others)
    return Action(
        action="pass",
        seat=debt.seat,
        prompt=tr("Pass a card"),
        inputs=[Input.choice("card", debt.cards), Input.seat("to", others)],
    )


def give(play: Play[Rules], state: State, seat: int, move: GiveDrinks) -> State:
    for receiver, amount in move.shares.items():
        play.drink(receiver, amount, given_by=seat)
    return forgiven(state, seat)


def pass_card(play: Play[Rules], state: State, seat: int, move: PassCard) -> State:
    text = tr(
        "{name} passes {card} to {other}.",
        name=play.names[seat],
        card=face(move.card),
        other=play.names[move.to],
    )
    play.move(hand_of(seat), hand_of(move.to), text, up=[move.card])
    state = state.holding(seat, without(state.cards_of(seat), [move.card]))
    state = state.holding(move.to, (*state.cards_of(move.to), move.card))
    debts = (replace(debt, cards=without(debt.cards or (), [move.card])) for debt in state.debts)
    return replace(state, debts=tuple(debt for debt in debts if debt.cards))


def forgiven(state: State, seat: int) -> State:
    return replace(state, debts=tuple(debt for debt in state.debts if debt.seat != seat))
