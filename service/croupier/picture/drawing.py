"""Draws a layout: its status, the middle of the table, its notes, its seats, and the caller's own cards."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw

from croupier.picture import colours
from croupier.picture.areas import middle_area
from croupier.picture.boxes import NOTHING, Box, centred, column, flow, group, pill, plate, row, space
from croupier.picture.cards import Size
from croupier.picture.seats import seats_box
from croupier.picture.spreads import cards_of, in_rows, more
from croupier.picture.text import line, paragraph
from croupier.picture.wording import Wording
from croupier_engine.layout.shapes import PRIVATE, Area, Layout, Note

WIDTH, MOST_HEIGHT = 720, 1720  # twice the width at which a phone's chat shows it
_MARGIN, _GAP = 12, 16
_ROOM = WIDTH - 2 * _MARGIN
_MOST_AREAS, _MOST_NOTES = 16, 8
_MIDDLE_HEIGHT, _NOTES_HEIGHT, _OWN_HEIGHT = 580, 260, 324
_KEPT_FROM_SEATS = 300  # for the middle and the notes


def draw(layout: Layout) -> bytes:
    """A PNG that depends on nothing but the layout. Whatever has no room is counted, and costs no work."""
    table = _table(layout)
    image = Image.new("RGB", (WIDTH, table.height), colours.FELT)
    table.paint(ImageDraw.Draw(image), 0, 0)
    # With a palette, compressing takes a fraction of the time, and gives a fraction of the bytes.
    file = BytesIO()
    image.quantize(palette=_palette(), dither=Image.Dither.NONE).save(file, "PNG", compress_level=2)
    return file.getvalue()


@cache
def _palette() -> Image.Image:
    image = Image.new("P", (1, 1))
    image.putpalette(colours.palette())
    return image


def _table(layout: Layout) -> Box:
    wording, areas = Wording(layout), [it for it in layout.areas if "minor" not in it.marks]
    names = {it.seat: wording.name(it) for it in layout.seats}
    in_middle, by_seat = [], defaultdict[int, list[Area]](list)
    for area in areas:
        if area.seat is None or area.seat not in names or "middle" in area.marks:
            in_middle.append(area)
        else:
            by_seat[area.seat].append(area)

    heading, own = _heading(layout, wording), _own_cards(areas, names, wording)
    left = MOST_HEIGHT - heading.height - own.height - 4 * _GAP - _MARGIN - 2 * more(1).height
    seats = seats_box(layout.seats, by_seat, Size(_ROOM, min(left - _KEPT_FROM_SEATS, 1000)), wording)
    left -= seats.height
    notes = _notes(layout, min(left // 4, _NOTES_HEIGHT), wording)
    middle = _middle(in_middle, names, min(left - notes.height, _MIDDLE_HEIGHT), wording)
    parts = column([heading, middle, notes, seats, own], _GAP)
    return parts._replace(height=parts.height + _MARGIN)


def _heading(layout: Layout, wording: Wording) -> Box:
    is_alarm = any(it.level == "alarm" for it in layout.notes)
    status = wording.text(layout.status, 200)
    ink, size = colours.WHITE if is_alarm else colours.GOLD, 36 if len(status) < 60 else 28
    title = line(wording.text(layout.title), 24, colours.WHITE if is_alarm else colours.PALE, _ROOM)
    words = column([title, paragraph(status, size, ink, _ROOM, 2)], 2)
    return centred(
        words, plate(WIDTH, words.height + 20, colours.RED if is_alarm else colours.SHADE, radius=0)
    )


def _middle(areas: Sequence[Area], names: dict[int, str], height: int, wording: Wording) -> Box:
    size, room = Size(88, 120) if height > 400 else Size(66, 90), Size(_ROOM, min(height, 360))
    boxes = (
        middle_area(it, "" if it.seat is None else names.get(it.seat, ""), size, room, wording)
        for it in sorted(areas[:_MOST_AREAS], key=lambda it: len(it.slots or ()) > 6)  # these fill a row
    )
    shown, count = flow(boxes, _ROOM, height, _GAP)
    return column([shown, more(len(areas) - count)])


def _notes(layout: Layout, height: int, wording: Wording) -> Box:
    notes = sorted(
        (it for it in layout.notes if it.text != layout.status),
        key=lambda it: ("alarm", "key", "normal").index(it.level),
    )
    boxes = (_note(it, height, wording) for it in notes[:_MOST_NOTES])
    shown, count = flow((centred(it, space(_ROOM, it.height)) for it in boxes), _ROOM, height, 6)
    return column([shown, more(len(notes) - count)])


def _note(note: Note, height: int, wording: Wording) -> Box:
    size, ink = (24, colours.PALE) if note.level == "normal" else (28, colours.WHITE)
    words = paragraph(wording.text(note.text, 240), size, ink, _ROOM - 16, min(height // 34, 3))
    return pill(words, colours.RED) if note.level == "alarm" else words


def _own_cards(areas: Sequence[Area], names: dict[int, str], wording: Wording) -> Box:
    """The only part with faces that others may not see. Above it, these cards are backs."""
    own = [it for it in areas if PRIVATE in it.order]
    if not own:
        return NOTHING
    room = Size(_ROOM - 24, (_OWN_HEIGHT if len(own) == 1 else _OWN_HEIGHT // 2) - 36)
    boxes = (_own_area(it, names, room, wording) for it in own[:_MOST_AREAS])
    shown, count = flow(boxes, room.width, _OWN_HEIGHT, _GAP)
    cards = column([shown, more(len(own) - count)])
    return centred(cards, plate(_ROOM, cards.height + 24, colours.PRIVATE_GROUND, colours.WHITE, 3, 16))


def _own_area(area: Area, names: dict[int, str], room: Size, wording: Wording) -> Box:
    cards = [it for it in cards_of(area, PRIVATE) if it.name]
    is_worded = any(it.is_worded for it in cards)
    size = Size(96, 118) if len(cards) <= (6 if is_worded else 13) else Size(64, 90)
    owner = "" if area.seat not in names else f"{names[area.seat]}: "
    label = row([_padlock(), line(owner + wording.text(area.label), 24, colours.WHITE, room.width - 32)], 8)
    return column([label, in_rows(cards, size, room, wording)], 6)


def _padlock() -> Box:
    return group(
        [(3, 0, plate(16, 22, None, colours.GOLD, 3, 7)), (0, 11, plate(22, 16, colours.GOLD, radius=3))]
    )
