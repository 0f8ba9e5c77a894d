"""An area with its label, its note and its chips."""

from croupier.picture import colours
from croupier.picture.boxes import Box, centred, column, pill, plate, row
from croupier.picture.cards import Size
from croupier.picture.spreads import spread
from croupier.picture.text import line, paragraph, sign
from croupier.picture.wording import Wording
from croupier_engine.layout.shapes import Area

_WIDEST_WORDS = 316  # so that two counters fit side by side


def has_cards(area: Area) -> bool:
    return bool(area.order or area.slots or "uncounted" in area.marks)


def middle_area(area: Area, owner: str, size: Size, room: Size, wording: Wording) -> Box:
    label = _label(area, owner, 24, _WIDEST_WORDS, wording)
    if not has_cards(area) and (area.note or area.chips is not None):
        return _counter(area, label, wording)
    cards = spread(area, size, Size(room.width, room.height - 64), wording)
    note = paragraph(
        wording.text(area.note),
        22,
        colours.PALE,
        max(cards.width, label.width, 170),
        2 if cards.width < 400 else 1,
    )
    return column([label, cards, chips(area.chips, 28) if area.chips else note], 4)


def seat_area(area: Area, size: Size, room: Size, wording: Wording) -> Box:
    """A hand needs no label, and its seat writes its note and its chips."""
    if area.place == "hand" or room.height < size.height + 24:
        return spread(area, size, room, wording)
    cards = spread(area, size, Size(room.width, room.height - 24), wording)
    return column([_label(area, "", 20, min(max(cards.width, 130), room.width), wording), cards])


def chips(count: int, size: int) -> Box:
    chip = centred(sign("✺", size, colours.WHITE), plate(size, size, colours.RED, radius=size // 2))
    return row([chip, line(f"{count:,}".replace(",", "\u202f"), size, colours.GOLD, 9 * size)], 6)


def _counter(area: Area, label: Box, wording: Wording) -> Box:
    if area.chips is not None:
        value = chips(area.chips, 40)
    else:
        note = wording.text(area.note, 200)
        value = paragraph(note, 34 if len(note) < 14 else 22, colours.WHITE, _WIDEST_WORDS, 2)
    both = column([label, value], 2)
    return centred(both, plate(both.width + 24, both.height + 16, colours.SHADE))


def _label(area: Area, owner: str, size: int, width: int, wording: Wording) -> Box:
    text = "▸ " * ("next" in area.marks) + f"{owner}: " * bool(owner) + wording.text(area.label)
    ground = next((colours.NAMED[it] for it in area.marks if it in colours.NAMED), None)
    if ground:
        label = line(text, size, colours.WHITE, width - 16, smallest=20)
        named = centred(label, plate(label.width + 16, label.height, ground, colours.PALE))
        is_active = "active" in area.marks
        return (
            centred(named, plate(named.width + 14, named.height + 14, colours.GOLD)) if is_active else named
        )
    if "active" in area.marks:
        return pill(line(text, size, colours.BLACK, width - 16, smallest=20), colours.GOLD)
    return line(text, size, colours.PALE, width, smallest=20)
