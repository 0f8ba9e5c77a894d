"""Builds a layout from where the cards lie, and lets a game add to it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from croupier_engine.cards.places import PLACES, Lying, Place, Spot, Style, name_and_seat
from croupier_engine.language import units
from croupier_engine.language.translator import tr
from croupier_engine.language.words import capitalised
from croupier_engine.layout.shapes import DOWN, PRIVATE, UP, Area, CardMark, Note, NoteLevel, Slot

_LONGEST_ROW = 13


class LayoutBuilder:
    """A layout for one caller. It is given no card that the caller may not see, so it cannot leak one.

    Attributes:
        playing: False once the round is over.
        dealer: The seat that deals, or None for the house.
    """

    def __init__(self, places: Mapping[str, Place], playing: bool, dealer: int | None) -> None:
        self.playing, self.dealer, self._places = playing, dealer, places
        self._areas: dict[Spot, Area] = {}
        self.notes: defaultdict[int | None, list[Note]] = defaultdict(list)  # by seat, or None for the table
        self.seat_marks: defaultdict[int, list[str]] = defaultdict(list)
        self._styles: dict[Spot, Style] = {}
        self._card_marks: dict[str, str] = {}
        self._counters: list[Area] = []

    def lay(self, lying: Iterable[Lying], seat: int | None) -> None:
        """Puts cards down as that seat sees them, or as everyone does."""
        runs: defaultdict[Spot, list[tuple[str, Sequence[str]]]] = defaultdict(list)
        for spot, cards, seen_by in lying:
            if spot is not None:
                runs[spot].append(
                    (UP if seen_by == "everyone" else PRIVATE if seen_by == seat else DOWN, cards)
                )
                self.show(spot, *(["private"] if cards and isinstance(seen_by, int) else []))
        for spot, there in runs.items():
            name, owner = name_and_seat(spot)
            if not (name in self._places and self._places[name].in_order):
                # In a sorted hand, a back's position would tell of its rank.
                there.sort(key=lambda run: (DOWN, PRIVATE, UP).index(run[0]), reverse=owner is None)
            for facing, cards in there:
                self._put(spot, () if facing == DOWN else cards, facing * len(cards))

    def cards(self, spot: Spot) -> tuple[str, ...]:
        """The cards that the caller sees there."""
        return self._areas[spot].cards if spot in self._areas else ()

    def show(
        self,
        spot: Spot,
        *marks: str,
        label: str | None = None,
        note: str | None = None,
        chips: int | None = None,
        style: Style | None = None,
        slots: Iterable[Slot] | None = None,
    ) -> None:
        """Adds marks to an area, and sets whatever else is given. `chips` come with a note of their own."""
        area = self._area(spot)
        self._areas[spot] = replace(
            area,
            marks=area.marks + marks,
            label=label or area.label,
            note=note or (units.chips(chips) if chips else area.note),
            chips=chips or area.chips,
            slots=area.slots if slots is None else tuple(slots) or None,
        )
        if style:
            self._styles[spot] = style

    def move(self, origin: Spot, target: Spot, cards: int | Sequence[str]) -> None:
        """Draws up to that many face-down cards in another place. Cards that you name are drawn face up."""
        area = self._area(origin)
        up, count = ((), min(cards, area.face_down)) if isinstance(cards, int) else (cards, len(cards))
        order = area.order.replace(DOWN, "", count)
        self._areas[origin] = replace(area, order=order, face_down=order.count(DOWN))
        self._put(target, up, (UP if up else DOWN) * count)

    def sort(self, spot: Spot, key: Callable[[str], Any]) -> None:
        """Puts the cards that the caller sees there in another order."""
        area = self._area(spot)
        seen = sorted(zip(area.cards, area.order.replace(DOWN, ""), strict=True), key=lambda it: key(it[0]))
        letters = (letter for _, letter in seen)
        order = "".join(it if it == DOWN else next(letters) for it in area.order)
        self._areas[spot] = replace(area, cards=tuple(card for card, _ in seen), order=order)

    def counter(
        self,
        place: str,
        label: str,
        note: str | None = None,
        *,
        chips: int | None = None,
        drinks: int | None = None,
    ) -> None:
        """Adds an area that has no cards, such as a pot. Give it a `note`, `chips` or `drinks`."""
        note = (
            units.chips(chips) if chips is not None else units.drinks(drinks) if drinks is not None else note
        )
        self._counters.append(Area(place, label, "row", (), 0, "", (), (), None, note, chips, drinks))

    def mark_cards(self, mark: str, cards: Iterable[str]) -> None:
        """Marks those cards wherever the caller sees them, in place of any earlier mark."""
        self._card_marks |= dict.fromkeys(cards, mark)

    def mark_seat(self, seat: int, mark: str) -> None:
        self.seat_marks[seat].append(mark)

    def note(self, text: str, level: NoteLevel = "normal", *, seat: int | None = None) -> None:
        """Prints a line in the middle of the table, or a word or two by a seat."""
        self.notes[seat].append(Note(text, level))

    def areas(self) -> list[Area]:
        """The deck, the game's places as it declares them, any others, the discards, and the counters."""
        own = [name for name in self._places if name not in ("deck", "discards")]
        position = {"deck": -1, "discards": len(own) + 1} | {name: at for at, name in enumerate(own)}
        areas = [self._finished(spot, area) for spot, area in self._areas.items()]
        return sorted(areas, key=lambda it: position.get(it.place, len(own))) + self._counters

    def _put(self, spot: Spot, cards: Sequence[str], order: str) -> None:
        area = self._area(spot)
        order = area.order + order
        self._areas[spot] = replace(
            area, cards=(*area.cards, *cards), order=order, face_down=order.count(DOWN)
        )

    def _area(self, spot: Spot) -> Area:
        if spot in self._areas:
            return self._areas[spot]
        name, seat = name_and_seat(spot)
        place = self._places.get(name)
        label = tr(place.label if place else capitalised(name.replace("_", " ")))
        return Area(name, label, "row", (), 0, "", (), (), seat)

    def _finished(self, spot: Spot, area: Area) -> Area:
        place = self._places.get(area.place)
        marked = [CardMark(it, self._card_marks[it]) for it in area.cards if it in self._card_marks]
        marks = [*(place.marks if place else ()), *area.marks]
        if not (area.order or area.note or _is_awaited(area, place)):
            marks.append("minor")
        return replace(
            area,
            style=self._styles.get(spot) or (place and place.style) or _usual_style(area),
            marks=tuple(dict.fromkeys(marks)),
            card_marks=tuple(dict.fromkeys(marked)),
        )


def _is_awaited(area: Area, place: Place | None) -> bool:
    """Whether an empty area is worth its room, since play will put face-up cards in the middle there."""
    is_public = place is None or place.seen_by == "everyone"
    is_common = area.seat is None and area.place not in PLACES
    return bool(area.slots or area.marks) or (is_public and is_common)


def _usual_style(area: Area) -> Style:
    if area.slots:
        return "row"
    if area.place == "hand" or PRIVATE in area.order:
        return "fan"
    if area.place in PLACES or len(area.order) > _LONGEST_ROW or (area.face_down and not area.cards):
        return "pile"
    return "row" if area.seat is None else "fan"
