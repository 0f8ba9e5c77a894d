from collections.abc import Iterator
from typing import Annotated

from croupier_engine import Between, Label, Lying, Options, Shape, hand_of


class Rules(Options, frozen=True):
    """House rules for Low Card."""

    hand_size: Annotated[
        int,
        "The cards dealt to each player, and so the number of tricks.",
        Between(1, 5),
        Label("hand size", "How many cards each player gets."),
    ] = 3


class State(Shape, frozen=True):
    deck: tuple[str, ...]
    hands: dict[int, tuple[str, ...]]  # by seat
    order: tuple[int, ...]  # the seats, from the dealer's left
    trick: dict[int, str]  # by seat, the cards in the middle
    discards: tuple[str, ...]

    @property
    def to_lay(self) -> list[int]:
        return [seat for seat in self.order if seat not in self.trick]


def whereabouts(state: State, dealer: int | None) -> Iterator[Lying]:
    yield Lying("deck", state.deck, seen_by="nobody")
    yield Lying("middle", list(state.trick.values()))
    yield Lying("discards", state.discards)
    for seat, cards in state.hands.items():
        yield Lying(hand_of(seat), cards, seen_by=seat)
