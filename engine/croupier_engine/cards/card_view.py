"""What everyone sees of a `CardState`'s cards, as data and in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from croupier_engine.cards.places import Lying, Place, Spot, name_and_seat
from croupier_engine.language.translator import player_name, tr, trn
from croupier_engine.language.words import face, faces
from croupier_engine.shapes import Registered, Shape

_MOST_LISTED = 13


class PlaceView(Shape, frozen=True):
    """A place that holds cards, or has held some in this round."""

    place: Annotated[str, "Which place.", Registered("place")]
    cards: Annotated[tuple[str, ...], "Its face-up cards, oldest first."]
    face_down: Annotated[int, "How many cards it has face down. A seat's own are in its `you.cards`."]
    seat: Annotated[int | None, "Whose it is, if each seat has its own."] = None


class CardView(Shape, frozen=True, kw_only=True):
    """A round, as everyone sees it."""

    places: Annotated[Sequence[PlaceView], "Where the cards lie."] = ()  # the table fills this in

    def cards(self, spot: Spot) -> tuple[str, ...]:
        """The face-up cards in a place."""
        return next((it.cards for it in self.places if (it.place, it.seat) == name_and_seat(spot)), ())

    def count(self, spot: Spot) -> int:
        """How many cards a place has, face up or not."""
        there = (it for it in self.places if (it.place, it.seat) == name_and_seat(spot))
        return sum(len(it.cards) + it.face_down for it in there)


def place_views(lying: Iterable[Lying]) -> list[PlaceView]:
    views = []
    for spot, cards, seen_by in lying:
        name, seat = name_and_seat(spot or "")
        up = tuple(cards) if seen_by == "everyone" else ()
        views.append(PlaceView(name, up, len(cards) - len(up), seat))
    return views


def in_words(view: CardView, places: Mapping[str, Place]) -> Iterator[str]:
    """A line for each place that has cards."""
    for name, place in places.items():
        if contents := [
            _contents(it) for it in view.places if it.place == name and (it.cards or it.face_down)
        ]:
            yield tr("{place}: {cards}.", place=tr(place.label), cards=contents)


def _contents(it: PlaceView) -> str:
    if it.face_down:
        cards = trn("{count} card", "{count} cards", it.face_down)
    elif len(it.cards) > _MOST_LISTED:
        cards = tr("{count} cards, with {card} on top", count=len(it.cards), card=face(it.cards[-1]))
    else:
        cards = faces(it.cards)
    return cards if it.seat is None else tr("{name} {cards}", name=player_name(it.seat), cards=cards)
