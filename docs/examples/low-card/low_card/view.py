from collections.abc import Iterator
from typing import Annotated

from croupier_engine import Shape, Sight, faces, tr, value_of

from .moves import LayCard
from .state import Rules, State


class View(Shape, frozen=True):
    """A round of Low Card, as everyone sees it."""

    middle: Annotated[list[str], "The cards of this trick so far."]


def view(rules: Rules, state: State, playing: bool) -> View:
    return View(middle=list(state.trick.values()))


def private_cards(state: State, dealer: int | None, seat: int) -> tuple[str, ...]:
    return state.hands.get(seat, ())


def describe(rules: Rules, view: View) -> Iterator[str]:
    if view.middle:
        yield tr("In the middle: {cards}.", cards=faces(view.middle))


def bot(sight: Sight[Rules, View]) -> LayCard:
    """Lays its lowest card that is safe, or else its lowest."""
    to_beat = min(map(value_of, sight.view.middle), default=0)
    safe = [card for card in sight.cards if value_of(card) > to_beat]
    return LayCard(card=min(safe or sight.cards, key=value_of))
