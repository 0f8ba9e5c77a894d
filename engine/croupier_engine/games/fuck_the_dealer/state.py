"""The house rules and the stored state of Fuck the Dealer."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from croupier_engine.cards.places import Lying
from croupier_engine.cards.standard import VALUES, Ace, value_of
from croupier_engine.shapes import AMOUNT, Between, Label, Options, Shape, ValueLabel

Hint = Literal["higher", "lower"]


class Rules(Options, frozen=True):
    """House rules for Fuck the Dealer."""

    row: Annotated[
        Literal["from_deck", "empty"],
        "`from_deck` lays the thirteen spades face up and plays the other 39 cards. `empty` plays all 52.",
        Label("row", "How the row of shown cards begins."),
        ValueLabel(
            "from_deck", "spades", "The thirteen spades are laid out, and you play the other 39 cards."
        ),
        ValueLabel("empty", "empty", "You play all 52 cards."),
    ] = "from_deck"
    ace: Annotated[
        Ace,
        "A `low` ace counts 1 and a `high` ace 14.",
        Label("ace", "Whether the ace is the lowest card or the highest."),
        ValueLabel("low", "low", "An ace counts 1."),
        ValueLabel("high", "high", "An ace counts 14."),
    ] = "low"
    stumps_to_pass: Annotated[
        int | UnsetType,
        "The stumps that pass the deck. When absent, one for each guesser.",
        Between(1, 12),
        Label(
            "stumps to pass",
            "How many players the dealer must stump to pass the deck. If blank, as many as are guessing.",
        ),
    ] = UNSET
    stumps_in_a_row: Annotated[
        bool,
        "Whether a right guess resets the dealer's stumps.",
        Label("stumps in a row", "A right guess sets the dealer's stumps back to none."),
    ] = False
    first_guess_drinks: Annotated[
        int | UnsetType,
        "The dealer's drinks for a right first guess. When absent, twice the card.",
        AMOUNT,
        Label(
            "first guess drinks", "What the dealer drinks for a right first guess. If blank, twice the card."
        ),
    ] = UNSET
    second_guess_drinks: Annotated[
        int | UnsetType,
        "The dealer's drinks for a right second guess. When absent, the card.",
        AMOUNT,
        Label("second guess drinks", "What the dealer drinks for a right second guess. If blank, the card."),
    ] = UNSET


class State(Shape, frozen=True):
    players: tuple[int, ...]
    guesser: int
    deck: tuple[str, ...]
    row: tuple[str, ...]
    card: str | None = None
    first_guess: str | None = None
    stumps: int = 0


def stumps_needed(rules: Rules, state: State) -> int:
    return rules.stumps_to_pass or max(len(state.players) - 1, 1)


def distance(rules: Rules, guess: str, card: str) -> int:
    """How far the card is above the guess."""
    return value_of(card, rules.ace) - VALUES[rules.ace][guess]


def hint(rules: Rules, state: State) -> Hint | None:
    if state.card is None or state.first_guess is None:
        return None
    return "higher" if distance(rules, state.first_guess, state.card) > 0 else "lower"


def whereabouts(state: State, dealer: int | None) -> Iterator[Lying]:
    yield Lying("deck", state.deck, "nobody")
    yield Lying("row", state.row)
    if state.card and dealer is not None:
        yield Lying(("hand", dealer), [state.card], dealer)
