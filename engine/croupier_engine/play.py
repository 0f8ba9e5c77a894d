"""What a game's rules may do while they settle one move."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from croupier_engine.cards import PACK, without
from croupier_engine.events import CardsMoved, DealerChanged, Detail, Drank, Event, Shuffled
from croupier_engine.shuffle import Shuffler
from croupier_engine.words import counted

R = TypeVar("R")

Spot = str | tuple[str, int]


def hand_of(seat: int) -> Spot:
    return "hand", seat


def from_left_of(seats: Sequence[int], seat: int) -> tuple[int, ...]:
    """Everyone in playing order, starting on the left of `seat` and ending with it."""
    after = seats.index(seat) + 1
    return (*seats[after:], *seats[:after])


@dataclass(slots=True)
class Play(Generic[R]):
    """Collects the effects of one move. It never outlives the call that made it, so that call is pure."""

    rules: R
    names: Mapping[int, str]
    dealer: int | None
    shuffler: Shuffler
    shuffles: int
    unit: str
    max_drinks: int | None
    events: list[Event]
    poured: Counter[int] = field(default_factory=Counter)
    ending: tuple[str, str] | None = None

    def say(self, detail: Detail, text: str) -> None:
        self.events.append(Event(detail, text))

    def shuffle(self, pack: Iterable[str] = PACK) -> tuple[str, ...]:
        deck = self.shuffler.order(self.shuffles, pack)
        self.say(Shuffled(self.shuffles, without(PACK, deck)), f"{len(deck)} cards are shuffled.")
        self.shuffles += 1
        return deck

    def move(self, origin: Spot, target: Spot, text: str, *, up: Sequence[str] = (), down: int = 0) -> None:
        """Announces a movement. Face-down cards are given only as a count, so they cannot leak."""
        from_place, from_seat = (origin, None) if isinstance(origin, str) else origin
        to_place, to_seat = (target, None) if isinstance(target, str) else target
        self.say(CardsMoved(from_place, to_place, len(up) + down, tuple(up), from_seat, to_seat), text)

    def drink(self, seat: int, owed: int, given_by: int | None = None) -> None:
        amount = min(owed, self.max_drinks or owed)
        if not amount:
            return
        self.poured[seat] += amount
        name = self.names[seat]
        if given_by is not None:
            text = f"{self.names[given_by]} gives {name} {counted(amount, self.unit)}"
        elif self.unit == "drinks":
            text = f"{name} drinks {amount:,}"
        else:
            text = f"{name} takes {counted(amount, self.unit)}"
        uncapped = owed if amount < owed else None
        note = f" (capped from {owed:,})" if uncapped else ""
        self.say(Drank(seat, amount, uncapped, given_by), f"{text}{note}.")

    def pass_deck(self, dealer: int | None) -> None:
        self.dealer = dealer
        text = "The house deals." if dealer is None else f"The deck passes to {self.names[dealer]}."
        self.say(DealerChanged(dealer), text)

    def end(self, reason: str, why: str) -> None:
        self.ending = reason, why

    def end_short_handed(self) -> None:
        self.end("not_enough_players", "too few players are left")
