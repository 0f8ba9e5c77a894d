"""The events that every game can use. Everyone may read an event, so none may hold a secret."""

import re
from functools import cache
from typing import Annotated, ClassVar, Literal

from croupier_engine.shapes import Known, Registered, Shape

Level = Literal["key", "normal", "minor"]

_Place = Annotated[str, Registered("place")]


class Detail(Shape, frozen=True):
    """The payload of one type of event. The type is the class's name in snake case.

    The class's docstring and its fields' descriptions go into the spec. A subclass sets `reveals` to False
    if it can never tell anything about a hidden card, and a move with only such events can be undone.
    """

    reveals: ClassVar[bool] = True


@cache
def event_type(detail: type[Detail]) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", detail.__name__).lower()


class Event(Shape, frozen=True):
    """One thing that happened: as data, as a sentence, and with how much it matters to a chat."""

    detail: Detail
    text: str
    level: Level = "normal"


class Shuffled(Detail, frozen=True):
    """The deck was shuffled."""

    number: Annotated[int, "Which shuffle of the round this is, from 0."]
    left_out: Annotated[tuple[str, ...], "The cards of the pack that were not in it, if none is a secret."]
    unnamed: Annotated[int | None, "In place of `left_out`, if some of those are face down: how many."] = None
    pack: Annotated[tuple[str, ...] | None, "The whole pack, with each copy, if it is not the usual 52."] = (
        None
    )


class CardsMoved(Detail, frozen=True):
    """Cards moved, or were turned face up where they lay. A round begins with its pack in the deck,
    unless it has `cards_kept`."""

    from_place: Annotated[_Place, "Where they were."]
    to_place: Annotated[_Place, "Where they are now."]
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
        "After a wrong guess that leaves another try: the card is `higher` or `lower` than the guess.",
        Known(lambda: ("higher", "lower")),
    ] = None


class Drank(Detail, frozen=True):
    """Drinks went on the ledger."""

    reveals = False

    seat: Annotated[int, "Who drinks."]
    amount: Annotated[int, "How many were added to the seat's `drinks`."]
    uncapped: Annotated[int | None, "What it would have been, if `max_drinks` lowered it."] = None
    given_by: Annotated[int | None, "The seat that gave them, if they were given."] = None


class PointsScored(Detail, frozen=True):
    """Points went on the ledger."""

    reveals = False

    seat: Annotated[int, "Whose they are."]
    amount: Annotated[int, "How many were added to the seat's `points`. It is negative if some were lost."]


class HouseSettled(Detail, frozen=True):
    """The house paid a seat some chips, or took some from it."""

    reveals = False

    seat: Annotated[int, "Which seat."]
    amount: Annotated[
        int, "How many were added to the seat's `chips`. It is negative if the house took them."
    ]


class DealerChanged(Detail, frozen=True):
    """The deck changed hands within a round."""

    dealer: Annotated[int | None, "Who deals now. Absent when the house does."] = None
