"""The stored state of a hand of Texas hold'em."""

from collections.abc import Iterator
from typing import Literal

from croupier_engine.cards.places import Lying
from croupier_engine.poker.betting import Betting
from croupier_engine.poker.pots import Pot
from croupier_engine.shapes import Shape

# The state is stored at every move and raising could go on for ever, so the history has a limit.
MOST_DECISIONS = 500

Out = Literal["folded", "left"]
Verb = Literal["f", "cc", "cbr"]  # fold; check or call; bet or raise


class Hand(Shape, frozen=True):
    seat: int
    chips: int  # before the antes
    cards: tuple[str, ...]  # which are in the muck once it is out
    out: Out | None = None


class Decision(Shape, frozen=True, array_like=True):
    """One turn of the betting, in the words of a hand history."""

    street: int
    seat: int
    verb: Verb
    total: int  # the seat's bet on this street afterwards


class State(Shape, frozen=True):
    hands: tuple[Hand, ...]  # from the dealer's left
    betting: Betting
    deck: tuple[str, ...]
    board: tuple[str, ...] = ()
    decisions: tuple[Decision, ...] = ()  # the first MOST_DECISIONS
    left_out_of_turn: bool = False
    paid: tuple[Pot, ...] = ()

    @property
    def street(self) -> int:
        return max(len(self.board) - 2, 0)

    @property
    def live(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.out is None]

    @property
    def shown(self) -> bool:
        return bool(self.paid) and len(self.live) > 1

    def hand_of(self, seat: int) -> Hand | None:
        return next((hand for hand in self.live if hand.seat == seat), None)


def whereabouts(state: State, dealer: int | None) -> Iterator[Lying]:
    yield Lying("deck", state.deck, "nobody")
    yield Lying("board", state.board)
    yield Lying("muck", [card for hand in state.hands if hand.out for card in hand.cards], "nobody")
    for hand in state.live:
        yield Lying(("hand", hand.seat), hand.cards, "everyone" if state.shown else hand.seat)
