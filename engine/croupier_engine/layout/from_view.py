"""Finds the cards in the view of a game that does not say where they lie."""

from collections.abc import Iterator

import msgspec

from croupier_engine.cards.packs import MOST_CARDS
from croupier_engine.cards.places import Lying, hand_of
from croupier_engine.language.words import is_card

_COUNTS = ("cards", "cards_left", "card_count", "face_down", "hand_size")


def lying_in_view(view: object) -> Iterator[Lying]:
    """A field that names cards is a place, and is a seat's if it stands beside a `seat`.

    A number in one of `_COUNTS` is that seat's face-down cards or, as `cards_left`, the deck.
    """
    return _lying(msgspec.to_builtins(view), "table", None)


def _lying(value: object, name: str, seat: int | None) -> Iterator[Lying]:
    if isinstance(value, dict):
        seat = value["seat"] if type(value.get("seat")) is int else seat
        for field, part in value.items():
            yield from _lying(
                part, name if field in ("card", "cards") and type(part) is not int else field, seat
            )
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _lying(part, name, seat)
    elif isinstance(value, str) and is_card(value):
        yield Lying(name if seat is None else (name, seat), [value])
    elif type(value) is int and name in _COUNTS and (seat is not None or name == "cards_left"):
        yield Lying("deck" if seat is None else hand_of(seat), [""] * min(value, MOST_CARDS), "nobody")
