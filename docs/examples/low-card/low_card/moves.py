from typing import Annotated

from croupier_engine import Action, Card, Input, Move, Words, tr, tr_later

from .state import Rules, State


class LayCard(Move, frozen=True):
    """Lay a card

    For the seat whose turn it is. The card goes face up into the middle.
    """

    action = "lay"
    words = Words(tr_later("lay, play"))

    card: Annotated[Card, "One of the cards in that seat's hand."]


def offers(rules: Rules, state: State) -> list[Action]:
    seat = state.to_lay[0]
    card = Input.choice("card", state.hands[seat])
    return [Action(action="lay", seat=seat, prompt=tr("Lay a card"), inputs=[card], private=True)]
