from typing import Annotated, Literal

from msgspec.structs import replace

from croupier_engine.cards import rank_of
from croupier_engine.poker.betting import Betting
from croupier_engine.shapes import Shape

Out = Literal["folded", "killed", "left"]
Role = Literal["good", "bad", "ugly"]
ROLES: tuple[Role, ...] = ("good", "bad", "ugly")


class Share(Shape, frozen=True):
    """What one seat took from a pot."""

    seat: Annotated[int, "Who took it."]
    amount: Annotated[int, "How many chips."]


class Pot(Shape, frozen=True):
    """The main pot or a side pot."""

    amount: Annotated[int, "The chips in it."]
    contenders: Annotated[tuple[int, ...], "The seats that can win it."]
    winners: Annotated[tuple[Share, ...] | None, "Where it went, once it has been paid."] = None


class Hand(Shape, frozen=True):
    seat: int
    down: tuple[str, ...] = ()
    up: tuple[str, ...] = ()
    out: Out | None = None
    killed_by: tuple[str, ...] = ()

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
    shown: bool = False
    paid: tuple[Pot, ...] = ()

    @property
    def live(self) -> list[Hand]:
        return [hand for hand in self.hands if hand.out is None]

    @property
    def wild(self) -> str | None:
        return self.rank_turned("good")

    def rank_turned(self, role: Role) -> str | None:
        place = ROLES.index(role)
        return rank_of(self.table_cards[place]) if place < self.flips else None

    def hand_of(self, seat: int) -> Hand | None:
        return next((hand for hand in self.live if hand.seat == seat), None)

    def having(self, changed: Hand) -> "State":
        return replace(self, hands=tuple(changed if h.seat == changed.seat else h for h in self.hands))
