"""The places where cards lie, and who sees them there."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from croupier_engine.language.translator import tr_later

Spot = str | tuple[str, int]  # a place's name, with a seat if each seat has its own
Style = Literal["row", "fan", "pile"]


class Place(NamedTuple):
    """A place for cards. Players read its `label`. `owner` is for a place of which each seat has its own.

    In a layout it has those `marks`, and that `style` or one that suits its cards. With `in_order`,
    everyone sees where its hidden cards lie among the others.
    """

    label: str
    seen_by: Literal["everyone", "owner", "nobody"] = "everyone"
    about: str = ""  # for the spec, which otherwise has the label
    style: Style | None = None
    marks: tuple[str, ...] = ()
    in_order: bool = False


class Lying(NamedTuple):
    """Some cards, the place where they lie, and who may see them: `everyone`, `nobody` or one seat.

    A `place` of None marks cards that the view still shows from before the latest shuffle.
    """

    place: Spot | None
    cards: Sequence[str]
    seen_by: Literal["everyone", "nobody"] | int = "everyone"


PLACES = {
    "deck": Place(tr_later("Deck"), "nobody", "the cards still to be dealt"),
    "hand": Place(tr_later("In hand"), "owner", "a seat's cards"),
    "discards": Place(tr_later("Discards"), "everyone", "the face-up discards"),
}


def hand_of(seat: int) -> Spot:
    """That seat's hand, as the origin or the target of a move of cards."""
    return "hand", seat


def name_and_seat(spot: Spot) -> tuple[str, int | None]:
    return (spot, None) if isinstance(spot, str) else spot
