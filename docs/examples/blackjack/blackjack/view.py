"""What everyone sees, besides the cards."""

from typing import Annotated

from croupier_engine import CardView, player_name, tr

from .counting import total
from .model import Hand, Rules, State


class View(CardView, frozen=True):
    """A round of Blackjack, as everyone sees it."""

    hands: Annotated[tuple[Hand, ...], "In playing order. The first that is not done is being played."]
    house_total: Annotated[int, "What the house's face-up cards are worth."]


def view(rules: Rules, state: State, playing: bool) -> View:
    return View(hands=state.hands, house_total=total(state.cards("house")))


def describe(rules: Rules, view: View) -> list[str]:
    lines = [line(hand) for hand in view.hands if hand.bet]
    return [*lines, tr("The house shows {total}.", total=view.house_total)] if view.house_total else lines


def line(hand: Hand) -> str:
    name = player_name(hand.seat)
    if not hand.total:
        return tr("{name} has bet {bet}.", name=name, bet=hand.bet)
    return tr("{name} has {total}, with a bet of {bet}.", name=name, total=hand.total, bet=hand.bet)
