"""The stored state of a hand of Texas hold'em."""

from collections.abc import Iterator
from typing import Any, Literal

from croupier_engine.cards.places import Lying
from croupier_engine.hooks import Blinds
from croupier_engine.poker.betting import Betting
from croupier_engine.poker.pots import Pot
from croupier_engine.shapes import Shape

# The state is stored at every move and raising could go on for ever, so the history has a limit.
MOST_DECISIONS = 500

Out = Literal["folded", "left", "mucked"]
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
    blinds: Blinds
    board: tuple[str, ...] = ()
    decisions: tuple[Decision, ...] = ()  # the first MOST_DECISIONS
    left_out_of_turn: bool = False
    shown: bool = False  # whether the live hands are face up
    paid: tuple[Pot, ...] = ()

    @property
    def street(self) -> int:
        return max(len(self.board) - 2, 0)

    @property
    def live(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.out is None]

    def cards_of(self, seat: int) -> tuple[str, ...]:
        return next(hand.cards for hand in self.hands if hand.seat == seat)

    def hand_of(self, seat: int) -> Hand | None:
        return next((hand for hand in self.live if hand.seat == seat), None)


def with_blinds(state: dict[str, Any]) -> dict[str, Any]:
    """Upgrades a hand from when the blinds followed the dealer, and cards were shown only at the end."""
    seats = [hand["seat"] for hand in state["hands"]]
    small, big = seats[::-1] if len(seats) == 2 else seats[:2]
    live = sum("out" not in hand for hand in state["hands"])
    return state | {"blinds": {"small": small, "big": big}, "shown": "paid" in state and live > 1}


def whereabouts(state: State, dealer: int | None) -> Iterator[Lying]:
    yield Lying("deck", state.deck, "nobody")
    yield Lying("board", state.board)
    yield Lying("muck", [card for hand in state.hands if hand.out for card in hand.cards], "nobody")
    for hand in state.live:
        yield Lying(("hand", hand.seat), hand.cards, "everyone" if state.shown else hand.seat)
