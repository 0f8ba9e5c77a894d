"""The house rules and the stored state of the drinking game."""

from typing import Annotated, Literal

from msgspec.structs import replace

from croupier_engine.cards.standard import Ace
from croupier_engine.shapes import Between, Label, Options, Shape, ValueLabel

Phase = Literal["questions", "piles", "bus"]


class Rules(Options, frozen=True):
    """House rules for the drinking game The Good, the Bad and the Ugly."""

    ace: Annotated[
        Ace,
        "A `high` ace beats a king; a `low` ace loses to a two.",
        Label("ace", "Whether the ace is the lowest card or the highest."),
        ValueLabel("low", "low", "An ace loses to a two."),
        ValueLabel("high", "high", "An ace beats a king."),
    ] = "high"
    ties: Annotated[
        Literal["lose", "double"],
        "An equal rank is always wrong. With `lose` it costs the usual drinks, with `double` twice as many,"
        " on the bus too.",
        Label("ties", "What it costs when the card has the same rank, which is always wrong."),
        ValueLabel("lose", "lose", "The usual drinks."),
        ValueLabel("double", "double", "Twice the usual drinks."),
    ] = "lose"
    sips: Annotated[
        Literal["per_player", "per_card"],
        "A good or bad flip counts once for a player who holds its rank (`per_player`), or once for each"
        " matching card (`per_card`).",
        Label("sips", "How a match on the good or the bad pile is counted."),
        ValueLabel("per_player", "per player", "Once, however many matching cards you hold."),
        ValueLabel("per_card", "per card", "Once for each matching card."),
    ] = "per_player"
    bus_length: Annotated[
        int,
        "How many face-down cards the rider must get right.",
        Between(1, 10),
        Label("bus length", "How many cards in a row the rider must get right."),
    ] = 5


class Holding(Shape, frozen=True):
    """The face-up cards in front of one seat."""

    seat: Annotated[int, "Whose they are."]
    cards: Annotated[tuple[str, ...], "The cards, in the order they arrived."]


class Debt(Shape, frozen=True):
    """What a seat must hand out before play goes on."""

    seat: Annotated[int, "Who owes."]
    drinks: Annotated[int | None, "The drinks to `give`, if drinks are owed."] = None
    cards: Annotated[tuple[str, ...] | None, "The cards to `pass`, if cards are owed."] = None


class Ride(Shape, frozen=True):
    rider: int
    up: tuple[str, ...]  # the first card, then those guessed right
    down: tuple[str, ...]
    draws: tuple[tuple[Holding, ...], ...] = ()


class State(Shape, frozen=True):
    hands: tuple[Holding, ...]
    deck: tuple[str, ...]  # during the bus, the stock that refills it
    phase: Phase = "questions"
    debts: tuple[Debt, ...] = ()
    piles: tuple[str, ...] = ()  # all three, in the order they will be turned
    flips: int = 0
    discards: tuple[str, ...] = ()
    ride: Ride | None = None

    def cards_of(self, seat: int) -> tuple[str, ...]:
        return next(hand.cards for hand in self.hands if hand.seat == seat)

    def holding(self, seat: int, cards: tuple[str, ...]) -> "State":
        return replace(self, hands=tuple(Holding(seat, cards) if h.seat == seat else h for h in self.hands))
