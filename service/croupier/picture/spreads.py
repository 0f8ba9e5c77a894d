"""An area's cards, spread out in the room that there is."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from croupier.picture import colours
from croupier.picture.boxes import Box, centred, column, flow, group, pill, plate, row
from croupier.picture.cards import Card, Size, card_box, gap_box, worded_box
from croupier.picture.text import line, paragraph
from croupier.picture.wording import Wording
from croupier_engine.layout.shapes import DOWN, UP, Area, Slot

_BACK, _GAP = Card(), 6
_NARROWEST = 34  # of a card that can still be read
_MOST_BACKS = 2  # in a run of a fan; more are drawn as one, with their number
_DEEPEST_SLOT, _SLOT_STEP, _MOST_SLOTS = 4, 28, 26


def cards_of(area: Area, shown: str = UP) -> list[Card]:
    """As they lie. Those that do not face that way are backs."""
    marks = {it.card: it.mark for it in area.card_marks}
    faces = map({name: Card(name, marks.get(name)) for name in set(area.cards)}.__getitem__, area.cards)
    lying = [_BACK if facing == DOWN else next(faces, _BACK) for facing in area.order]
    return [card if facing == shown else _BACK for card, facing in zip(lying, area.order, strict=True)]


def spread(area: Area, size: Size, room: Size, wording: Wording) -> Box:
    """As everyone sees it."""
    cards = cards_of(area)
    if (
        area.slots
        and room.height > size.height + 60
        and room.width > 200
        and (slots := _slots(area.slots, cards, size, room, wording))
    ):
        return slots
    if "uncounted" in area.marks:
        cards.append(Card(number="?"))
    elif area.style == "pile":
        up = [it for it in cards if it.name]
        down = [Card(number=str(len(cards) - len(up)))] if len(up) < len(cards) else []
        cards = [*down, *[it for it in up[:-1] if it.mark], *up[-1:]]
    elif area.style == "fan" or len(cards) > 13:
        cards = [*_with_backs_counted(cards)]
        if area.style == "fan" and len(cards) == 1 and cards[0].number and room.width >= size.width * 3 // 2:
            cards = [_BACK, _BACK, *cards]  # so that it looks like a hand, and not a pile
    return in_rows(cards, size, room, wording, overlap=area.style == "fan") if cards else gap_box(size)


def _with_backs_counted(cards: Sequence[Card]) -> Iterator[Card]:
    for is_back, alike in groupby(cards, lambda it: it.name is None):
        run = list(alike)
        yield from [Card(number=str(len(run)))] if is_back and len(run) > _MOST_BACKS else run


def in_rows(cards: Sequence[Card], size: Size, room: Size, wording: Wording, overlap: bool = False) -> Box:
    """If there is no room for them all, the last are shown, after the number of the others."""
    if any(it.is_worded for it in set(cards)):
        return _worded(cards, size, room, wording)
    if len(cards) < 40 and _row(cards, size, room.width, overlap) is not None:
        rows = [cards]
    else:
        in_a_row = max((room.width - size.width) // _NARROWEST + 1, 1)
        cards = _last(cards, in_a_row * max((room.height + _GAP) // (size.height + _GAP), 1))
        count = -(-len(cards) // in_a_row)
        rows = [cards[len(cards) * at // count : len(cards) * (at + 1) // count] for at in range(count)]
    return column((_laid(it, size, _row(it, size, room.width, overlap) or []) for it in rows), _GAP)


def _row(cards: Sequence[Card], size: Size, width: int, overlap: bool) -> list[int] | None:
    """How far each card but the last is from the next, or None if they cannot be read in that width."""
    slim = [overlap and it == _BACK for it in cards[:-1]]
    left, wide = width - size.width - sum(slim) * (size.width // 4), slim.count(False)
    step = min(size.width * 4 // 5 if overlap else size.width + _GAP, left // max(wide, 1))
    if slim and (left < 0 or (wide and step < _NARROWEST)):
        return None
    return [size.width // 4 if it else step for it in slim]


def _laid(cards: Sequence[Card], size: Size, steps: Sequence[int]) -> Box:
    left, placed = 0, []
    for card, step in zip(cards, [*steps, size.width], strict=True):
        placed.append((left, 0, card_box(card, size, Size(min(step + 2, size.width), size.height))))
        left += step
    return group(placed)


def _last(cards: Sequence[Card], most: int) -> Sequence[Card]:
    if len(cards) <= most:
        return cards
    first = len(cards) - most + 1
    left_out = first + sum(int(it.number) - 1 for it in cards[:first] if it.number.isdecimal())
    return [Card(number=f"+{left_out}"), *cards[first:]]


def _worded(cards: Sequence[Card], size: Size, room: Size, wording: Wording) -> Box:
    """Words need a wider card, and all of it."""
    wide = Size(min(size.width * 5 // 2, 216, room.width), size.height)
    most = (room.width + _GAP) // (wide.width + _GAP) * max((room.height + _GAP) // (size.height + _GAP), 1)
    boxes = (
        worded_box(it, wording.face(it.name), wide) if it.name and it.is_worded else card_box(it, size)
        for it in _last(cards, most)
    )
    return flow(boxes, room.width, max(room.height, size.height), _GAP)[0]


def _slots(
    slots: Sequence[Slot], cards: Sequence[Card], size: Size, room: Size, wording: Wording
) -> Box | None:
    """None if there is no room for even one."""
    # Thirteen, one for each rank, are best read in one row.
    width = min(max((room.width + 3) // min(len(slots), 13) - 3, 48), size.width)
    size, lying = Size(width, size.height * width // size.width), iter(cards)
    boxes = (_slot(it, [*islice(lying, it.size)], size, room, wording) for it in slots[:_MOST_SLOTS])
    shown, count = flow(boxes, room.width - 50 * (len(slots) > 13), room.height, 3 if len(slots) > 6 else 10)
    whole = row([shown, more(len(slots) - count, "")])
    return whole if count and whole.width <= room.width else None


def _slot(slot: Slot, cards: Sequence[Card], size: Size, room: Size, wording: Wording) -> Box:
    width = min(room.width, 162)
    ink = {"active": colours.GOLD, "ruled_out": colours.FADED}.get(slot.mark or "", colours.WHITE)
    label = line(wording.text(slot.label), 26, ink, width, smallest=18)
    if slot.mark == "ruled_out":
        label = centred(plate(label.width + 8, 3, colours.FADED, radius=0), label)
    elif slot.mark in colours.NAMED:
        label = pill(label, colours.NAMED[slot.mark])
    if not cards:
        stack = gap_box(size, slot.mark == "active")
    elif any(it.is_worded for it in cards[-_DEEPEST_SLOT:]):
        stack = in_rows(cards[-1:], size, Size(width, size.height), wording)
    else:
        *under, top = _last(cards, _DEEPEST_SLOT)
        boxes = [*(card_box(it, size, Size(size.width, _SLOT_STEP + 2)) for it in under), card_box(top, size)]
        stack = group([(0, at * _SLOT_STEP, box) for at, box in enumerate(boxes)])
    note = paragraph(
        wording.text(slot.note), 20, colours.PALE, min(max(stack.width + 24, label.width), width), 2
    )
    return column([label, stack, note], 2)


def more(count: int, ending: str = " …") -> Box:
    """Says how many things there was no room for."""
    return line(f"+{count}{ending}" if count > 0 else "", 22, colours.PALE)
