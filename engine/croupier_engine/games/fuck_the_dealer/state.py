from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from croupier_engine.cards import VALUES, Ace, value_of
from croupier_engine.shapes import AMOUNT, Between, Options, Shape

Hint = Literal["higher", "lower"]


class Rules(Options, frozen=True):
    """House rules for Fuck the Dealer."""

    row: Annotated[
        Literal["from_deck", "empty"],
        "`from_deck` lays the thirteen spades face up and plays the other 39 cards. `empty` plays all 52.",
    ] = "from_deck"
    ace: Annotated[Ace, "A `low` ace counts 1 and a `high` ace 14."] = "low"
    stumps_to_pass: Annotated[
        int | UnsetType, "The stumps that pass the deck. When absent, one for each guesser.", Between(1, 12)
    ] = UNSET
    stumps_in_a_row: Annotated[bool, "Whether a right guess resets the dealer's stumps."] = False
    first_guess_drinks: Annotated[
        int | UnsetType, "The dealer's drinks for a right first guess. When absent, twice the card.", AMOUNT
    ] = UNSET
    second_guess_drinks: Annotated[
        int | UnsetType, "The dealer's drinks for a right second guess. When absent, the card.", AMOUNT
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
