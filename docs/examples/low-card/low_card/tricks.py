from collections.abc import Mapping
from typing import Annotated

from croupier_engine import Action, Detail, Move, Play, face, hand_of, replace, tr, trn, value_of

from .moves import LayCard
from .state import Rules, State


class TrickLost(Detail, frozen=True):
    """A seat laid the lowest rank of a trick."""

    seat: Annotated[int, "Who did."]


def start(play: Play[Rules], chips: Mapping[int, int]) -> State:
    deck, size, hands = play.shuffle(), play.rules.hand_size, {}
    for seat in chips:
        hands[seat], deck = deck[:size], deck[size:]
        text = trn("{name} gets {count} card.", "{name} gets {count} cards.", size, name=play.names[seat])
        play.move("deck", hand_of(seat), text, down=size)
    return State(deck, hands, order=tuple(chips), trick={}, discards=())


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    assert isinstance(move, LayCard)
    seat = state.to_lay[0]
    text = tr("{name} lays {card}.", name=play.names[seat], card=face(move.card))
    play.move(hand_of(seat), "middle", text, up=[move.card])
    kept = tuple(card for card in state.hands[seat] if card != move.card)
    laid = replace(state, hands=state.hands | {seat: kept}, trick=state.trick | {seat: move.card})
    return settle(play, laid)


def leave(play: Play[Rules], state: State, seat: int) -> State:
    state = replace(state, order=tuple(other for other in state.order if other != seat))
    if len(state.order) < 2:
        play.end_short_handed()
        return state
    return settle(play, state)


def settle(play: Play[Rules], state: State) -> State:
    if state.to_lay:
        return state
    values = {seat: value_of(state.trick[seat]) for seat in state.order}
    for seat, value in values.items():
        if value == min(values.values()):
            play.say(TrickLost(seat), tr("{name} is lowest.", name=play.names[seat]), "key")
            play.drink(seat, 1)
    cards = tuple(state.trick.values())
    play.move("middle", "discards", tr("The trick is cleared away."), up=cards, level="minor")
    if not state.hands[state.order[0]]:
        play.end("hands_empty", tr("every card has been laid"))
    return replace(state, trick={}, discards=state.discards + cards)
