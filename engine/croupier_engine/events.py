"""What happened, for everyone to read. No event holds a secret."""

import re
from functools import cache
from typing import Annotated

from croupier_engine.shapes import Known, Shape

PLACES = {
    "deck": "the cards still to be dealt",
    "hand": "a seat's cards",
    "discards": "the face-up discards",
    "row": "the row of Fuck the Dealer",
    "piles": "the drinking game's face-down piles, dealt in turn to all three",
    "good_pile": "the turned cards of its good pile",
    "bad_pile": "those of its bad pile",
    "ugly_pile": "those of its ugly pile",
    "draw_off": "the cards drawn to break a tie for its bus",
    "bus": "its bus",
    "table_cards": "stud's Good, Bad and Ugly",
    "muck": "stud's folded hands",
}
Place = Annotated[str, Known(lambda: PLACES)]


class Detail(Shape, frozen=True):
    """The payload of one type of event. The type is the class's name in snake case."""


@cache
def event_type(detail: type[Detail]) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", detail.__name__).lower()


class Event(Shape, frozen=True):
    detail: Detail
    text: str


class Shuffled(Detail, frozen=True):
    """The deck was shuffled."""

    number: Annotated[int, "Which shuffle of the round this is, from 0."]
    left_out: Annotated[tuple[str, ...], "The cards of the 52 that were not in it. All have been face up."]


class CardsMoved(Detail, frozen=True):
    """Cards moved, or were turned face up where they lay. A round begins with all 52 in the deck."""

    from_place: Annotated[Place, "Where they were."]
    to_place: Annotated[Place, "Where they are now."]
    count: Annotated[int, "How many cards moved, face up or not."]
    cards: Annotated[tuple[str, ...], "Those of them that are face up."]
    from_seat: Annotated[int | None, "Whose cards they were, if they were a seat's."] = None
    to_seat: Annotated[int | None, "Whose cards they are now, if they are a seat's."] = None


class Guessed(Detail, frozen=True):
    """A seat made a guess."""

    seat: Annotated[int, "Who guessed."]
    guess: Annotated[str, "What was said."]
    right: Annotated[bool, "Whether it was right."]
    hint: Annotated[
        str | None,
        "After a wrong first guess in Fuck the Dealer: the card is `higher` or `lower` than the guess.",
        Known(lambda: ("higher", "lower")),
    ] = None


class Drank(Detail, frozen=True):
    """Drinks went on the ledger."""

    seat: Annotated[int, "Who drinks."]
    amount: Annotated[int, "How many were added to the seat's `drinks`."]
    uncapped: Annotated[int | None, "What it would have been, if `max_drinks` lowered it."] = None
    given_by: Annotated[int | None, "The seat that gave them, if they were given."] = None


class DealerChanged(Detail, frozen=True):
    """The deck changed hands within a round."""

    dealer: Annotated[int | None, "Who deals now. Absent when the house does."] = None
