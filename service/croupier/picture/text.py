"""Text in the one font: which characters it can draw, and how a text is made to fit."""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from croupier.picture import colours
from croupier.picture.boxes import NOTHING, Box, column
from croupier.picture.colours import Colour

LACKING = "□"
_FONT = Path(__file__).parent / "font" / "DejaVuSansCondensed-Bold.ttf"
# Latin, Greek, Cyrillic, Armenian, Georgian and signs. The font has Arabic and Hebrew too, but the basic
# layout would leave them reversed and unjoined.
_UNSHAPED = (range(0x20, 0x590), range(0x10A0, 0x1100), range(0x1D00, 0x2C00), range(0x1F0A0, 0x1F0E0))
_INVISIBLE = re.compile("[\xad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]")
_ACCENT = "[\u0300-\u036f]"
_LOOSE_ACCENTS = re.compile(rf"(?<![^\W\d_]){_ACCENT}+")  # all but the first on a letter
_BREAKS = re.compile("[^\\S\xa0\u202f]+")
_NARROWEST = 0.4  # of the size, on average. It bounds the letters in a line, which are most of the work.


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The other layout needs the system's FriBiDi, so pictures would differ from one machine to the next.
    return ImageFont.FreeTypeFont(_FONT, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _lacking() -> re.Pattern[str]:
    """Pillow cannot list a font's characters, but all that it lacks have the outline of one empty box."""
    font = _font(100)
    empty_box = font.getbbox("\uffff")
    known = (
        it
        for block in _UNSHAPED
        for it in map(chr, block)
        if (re.match(_ACCENT, it) or unicodedata.category(it)[0] not in "CM")
        and font.getbbox(it) != empty_box
    )
    return re.compile(f"[^{re.escape(''.join(known))}]+")


def visible(text: str) -> str:
    return _BREAKS.sub(" ", unicodedata.normalize("NFC", _INVISIBLE.sub("", text))).strip()


def drawable(text: str) -> str:
    """With one `LACKING` for each run of characters that cannot be drawn."""
    return _lacking().sub(LACKING, _LOOSE_ACCENTS.sub("", visible(text)))


class _Advances(dict[str, float]):
    """Each character's width at one size. Adding these up is far quicker than measuring a text."""

    def __init__(self, size: int) -> None:
        self._font = _font(size)

    def __missing__(self, character: str) -> float:
        return self.setdefault(character, self._font.getlength(character))


_advances = cache(_Advances)


def _width(text: str, size: int) -> int:
    return round(sum(map(_advances(size).__getitem__, text)))


def fits(text: str, size: int, width: int) -> bool:
    return len(text) * size * _NARROWEST <= width and _width(text, size) <= width


def _how_many_fit(text: str, size: int, width: int) -> int:
    most = text[: max(int(width / size / _NARROWEST), 0)]
    return bisect_right([*accumulate(map(_advances(size).__getitem__, most))], width)


def cut(text: str, size: int, width: int) -> str:
    if not text or fits(text, size, width):
        return text
    return text[: _how_many_fit(text, size, width - _width("…", size))].rstrip() + "…"


def line(text: str, size: int, colour: Colour, width: int = 1000, smallest: int | None = None) -> Box:
    """Too long a text is made smaller, as far as `smallest`, and then cut short."""
    height = size * 6 // 5
    while size > (smallest or size) and not fits(text, size, width):
        size -= 2
    return _line(cut(text, size, width), size, colour, height)


@lru_cache(maxsize=1000)
def sign(text: str, size: int, colour: Colour) -> Box:
    """A few capitals, digits or signs, with no room to spare above or below. Each is rendered only once."""
    box, margin = _line(text, size, colours.WHITE, size * 7 // 8), size // 4
    image = Image.new("RGB", (box.width + 2 * margin, box.height + 2 * margin))
    box.paint(ImageDraw.Draw(image), margin, margin)
    mask = image.convert("L")
    return box._replace(paint=lambda pen, x, y: pen.bitmap((x - margin, y - margin), mask, colour))


def _line(text: str, size: int, colour: Colour, height: int) -> Box:
    if not text:
        return NOTHING
    baseline = round(height / 2 + 0.36 * size)
    return Box(
        _width(text, size),
        height,
        lambda pen, x, y: pen.text((x, y + baseline), text, colour, _font(size), anchor="ls"),
    )


def paragraph(text: str, size: int, colour: Colour, width: int, most_lines: int, align: float = 0.5) -> Box:
    lines: list[Box] = []
    while len(lines) < most_lines - 1 and not fits(text, size, width):
        count = max(_how_many_fit(text, size, width), 1)
        end = gap if (gap := text.rfind(" ", 0, count + 1)) > 0 else count
        lines.append(_line(text[:end], size, colour, size * 6 // 5))
        text = text[end:].lstrip()
    return column([*lines, line(text, size, colour, width)], align=align)
