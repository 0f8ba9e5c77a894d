"""Things that have a size and can paint themselves, and ways to put them together."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PIL.ImageDraw import ImageDraw

from croupier.picture.colours import Colour


class Box(NamedTuple):
    width: int
    height: int
    paint: Callable[[ImageDraw, int, int], object]  # given its top left corner


def space(width: int, height: int) -> Box:
    return Box(width, height, lambda pen, x, y: None)


NOTHING = space(0, 0)


def group(placed: Sequence[tuple[int, int, Box]]) -> Box:
    """Each box at its own offset, and over those before it."""

    def paint(pen: ImageDraw, x: int, y: int) -> None:
        for left, top, box in placed:
            box.paint(pen, x + left, y + top)

    width = height = 0
    for left, top, box in placed:
        width, height = max(width, left + box.width), max(height, top + box.height)
    return Box(width, height, paint)


def row(boxes: Iterable[Box], gap: int = 0, align: float = 0.5) -> Box:
    """`align` runs from 0 for the top to 1 for the bottom."""
    shown = [box for box in boxes if box.width]
    height, left, placed = max((box.height for box in shown), default=0), 0, []
    for box in shown:
        placed.append((left, int(align * (height - box.height)), box))
        left += box.width + gap
    return group(placed)


def column(boxes: Iterable[Box], gap: int = 0, align: float = 0.5) -> Box:
    """`align` runs from 0 for the left to 1 for the right."""
    shown = [box for box in boxes if box.height]
    width, top, placed = max((box.width for box in shown), default=0), 0, []
    for box in shown:
        placed.append((int(align * (width - box.width)), top, box))
        top += box.height + gap
    return group(placed)


def flow(boxes: Iterable[Box], width: int, height: int, gap: int, align: float = 0.5) -> tuple[Box, int]:
    """Rows of as many of the boxes as fit, and how many that is. The rest need never be made."""
    rows: list[list[Box]] = []
    left, top, bottom = width + 1, 0, -gap
    for box in boxes:
        if left + box.width > width:
            rows.append([])
            left, top = 0, bottom + gap
        if top + box.height > height:
            break
        rows[-1].append(box)
        left, bottom = left + box.width + gap, max(bottom, top + box.height)
    return column((row(it, gap, align=0) for it in rows), gap, align), sum(map(len, rows))


def plate(
    width: int, height: int, fill: Colour | None, edge: Colour | None = None, thick: int = 2, radius: int = 10
) -> Box:
    """A rectangle with round corners."""

    def paint(pen: ImageDraw, x: int, y: int) -> None:
        pen.rounded_rectangle((x, y, x + width - 1, y + height - 1), radius, fill, edge, thick)

    return Box(width, height, paint)


def centred(box: Box, on: Box) -> Box:
    def paint(pen: ImageDraw, x: int, y: int) -> None:
        on.paint(pen, x, y)
        box.paint(pen, x + (on.width - box.width) // 2, y + (on.height - box.height) // 2)

    return Box(on.width, on.height, paint)


def pill(box: Box, fill: Colour) -> Box:
    return centred(box, plate(box.width + 16, box.height, fill))
