from collections.abc import Mapping
from typing import Annotated

from croupier_engine import (
    Action,
    Between,
    Card,
    CardState,
    CardView,
    Detail,
    Input,
    Label,
    Move,
    Options,
    Play,
    Sight,
    Words,
    hand_of,
    replace,
    tr,
    tr_later,
    value_of,
)


class Rules(Options, frozen=True):
    """House rules for Low Card."""

    hand_size: Annotated[
        int,
        "The cards dealt to each player, and so the number of tricks.",
        Between(1, 5),
        Label("hand size", "How many cards each player gets."),
    ] = 3


class State(CardState, frozen=True):
    order: tuple[int, ...]  # the seats, from the dealer's left

    @property
    def to_lay(self) -> list[int]:
        return [seat for seat in self.order if not self.cards(("middle", seat))]


class LayCard(Move, frozen=True):
    """Lay a card

    For the seat whose turn it is. The card goes face up into the middle.
    """

    action = "lay"
    words = Words(tr_later("lay, play"))

    card: Annotated[Card, "One of the cards in that seat's hand."]


class TrickLost(Detail, frozen=True):
    """A seat laid the lowest rank of a trick."""

    seat: Annotated[int, "Who did."]


def start(play: Play[Rules], chips: Mapping[int, int]) -> State:
    return State(order=tuple(chips)).deal(play, chips, play.rules.hand_size)


def offers(rules: Rules, state: State) -> list[Action]:
    seat = state.to_lay[0]
    card = Input.choice("card", state.hand(seat))
    return [Action(action="lay", seat=seat, prompt=tr("Lay a card"), inputs=[card])]


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    assert isinstance(move, LayCard)
    seat = state.to_lay[0]
    return settle(play, state.move(play, hand_of(seat), ("middle", seat), [move.card]))


def leave(play: Play[Rules], state: State, seat: int) -> State:
    state = replace(state, order=tuple(other for other in state.order if other != seat))
    if len(state.order) < 2:
        play.end_short_handed()
        return state
    return settle(play, state)


def settle(play: Play[Rules], state: State) -> State:
    if state.to_lay:
        return state
    values = {seat: value_of(state.cards(("middle", seat))[0]) for seat in state.order}
    for seat, value in values.items():
        if value == min(values.values()):
            play.say(TrickLost(seat), tr("{name} is lowest.", name=play.names[seat]), "key")
            play.drink(seat, 1)
    if not state.hand(state.order[0]):
        play.end("hands_empty", tr("every card has been laid"))
    return state.move(play, "middle", "discards")


def bot(sight: Sight[Rules, CardView]) -> LayCard:
    """Lays its lowest card that is safe, or else its lowest."""
    laid = [card for it in sight.view.places if it.place == "middle" for card in it.cards]
    safe = [card for card in sight.cards if value_of(card) > min(map(value_of, laid), default=0)]
    return LayCard(card=min(safe or sight.cards, key=value_of))
