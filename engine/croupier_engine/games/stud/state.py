"""The stored state of a hand of stud."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from croupier_engine.cards.places import Lying
from croupier_engine.cards.standard import rank_of, without
from croupier_engine.poker.betting import Betting
from croupier_engine.poker.poker_events import Out
from croupier_engine.poker.pots import Pot
from croupier_engine.shapes import Shape

Role = Literal["good", "bad", "ugly"]
ROLES: tuple[Role, ...] = ("good", "bad", "ugly")


class Hand(Shape, frozen=True):
    seat: int
    down: tuple[str, ...] = ()
    up: tuple[str, ...] = ()
    out: Out | None = None
    killed_by: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()

    @property
    def cards(self) -> tuple[str, ...]:
        return self.down + self.up


class State(Shape, frozen=True):
    hands: tuple[Hand, ...]  # from the dealer's left
    betting: Betting
    deck: tuple[str, ...]
    table_cards: tuple[str, ...]
    step: int = 0  # how much of the schedule is done
    flips: int = 0
    discards: tuple[str, ...] = ()
    muck: tuple[str, ...] = ()
    shown: bool = False  # whether the down cards are face up, which does not make them up cards
    paid: tuple[Pot, ...] = ()

    @property
    def live(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.out is None]

    @property
    def wild(self) -> str | None:
        return self.rank_turned("good")

    @property
    def in_showing_order(self) -> list[Hand]:
        return [hand for seat in self.betting.showing_order if (hand := self.hand_of(seat))]

    def rank_turned(self, role: Role) -> str | None:
        place = ROLES.index(role)
        return rank_of(self.table_cards[place]) if place < self.flips else None

    def hand_of(self, seat: int) -> Hand | None:
        return next((hand for hand in self.live if hand.seat == seat), None)

    def having(self, changed: Hand) -> "State":
        return replace(self, hands=tuple(changed if h.seat == changed.seat else h for h in self.hands))


def whereabouts(state: State, dealer: int | None) -> Iterator[Lying]:
    fatal = [card for hand in state.hands for card in hand.killed_by]
    yield Lying("deck", state.deck, "nobody")
    yield Lying("table_cards", state.table_cards[: state.flips])
    yield Lying("table_cards", state.table_cards[state.flips :], "nobody")
    yield Lying("discards", state.discards)
    yield Lying("muck", fatal)
    yield Lying("muck", without(state.muck, fatal), "nobody")
    for hand in state.hands:
        # Two are dealt down before the up cards, and one after.
        seen_by: Literal["everyone"] | int = "everyone" if state.shown else hand.seat
        yield Lying(("hand", hand.seat), hand.down[:2], seen_by)
        yield Lying(("hand", hand.seat), hand.up)
        yield Lying(("hand", hand.seat), hand.down[2:], seen_by)
