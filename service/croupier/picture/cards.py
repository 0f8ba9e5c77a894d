"""One card, face up or down."""

from functools import lru_cache
from typing import NamedTuple

from croupier.picture import colours
from croupier.picture.boxes import Box, centred, column, group, plate, row, space
from croupier.picture.text import line, paragraph, sign
from croupier_engine.cards.standard import JOKER, is_standard, rank_of, suit_of
from croupier_engine.language.words import SUIT_SIGNS

_FACES = {"wild": colours.WILD_FACE, "unused": colours.UNUSED_FACE}


class Size(NamedTuple):
    width: int
    height: int


class Card(NamedTuple):
    name: str | None = None  # None for a back
    mark: str | None = None
    number: str = ""  # on a back that stands for several, or with a + for cards that there is no room for

    @property
    def is_worded(self) -> bool:
        return self.name is not None and self.name != JOKER and not is_standard(self.name)


@lru_cache(maxsize=1000)
def card_box(card: Card, size: Size, seen: Size | None = None) -> Box:
    """`seen` is the part, at the left or the top, that the next card leaves uncovered."""
    seen = seen or size
    if card.name is None:
        return _back(card.number, size, seen)
    rank, suit = ("★", "☺") if card.name == JOKER else (rank_of(card.name), SUIT_SIGNS[suit_of(card.name)])
    ink = colours.RED if suit in "♥♦" else colours.BLACK
    if seen.height < size.height:
        tall = min(seen.height - 2, (size.width - 4) // 2)
        index = row([sign(rank, tall, ink), sign(suit, tall, ink)], -1)
    else:
        tall = min(size.height * 7 // 16, (seen.width - 4) * (4 if len(rank) > 1 else 6) // 5)
        signs = sign(rank, tall, ink), sign(suit, min(size.height * 15 // 32, seen.width + 2), ink)
        index = column((centred(it, space(0, size.height * 11 // 32)) for it in signs), size.height // 10)
    return group([(0, 0, _face(card, size)), (0, 0, centred(index, space(*seen)))])


def worded_box(card: Card, text: str, size: Size) -> Box:
    tall = 24 if size.height > 100 else 20
    lines = max((size.height - 8) // (tall * 6 // 5), 1)
    return centred(paragraph(text, tall, colours.BLACK, size.width - 16, lines), _face(card, size))


def gap_box(size: Size, is_active: bool = False) -> Box:
    """Where a card could lie."""
    return plate(*size, None, colours.GOLD if is_active else colours.FADED, 4 if is_active else 2, 7)


def _face(card: Card, size: Size) -> Box:
    edge, thick = (colours.GOLD, 5) if card.mark == "active" else (colours.SHADE, 2)
    face = plate(*size, _FACES.get(card.mark or "", colours.WHITE), edge, thick, 7)
    if card.mark != "wild":
        return face
    return group(
        [(0, 0, face), (2, size.height - 10, plate(size.width - 4, 8, colours.NAMED["purple"], radius=3))]
    )


def _back(number: str, size: Size, seen: Size) -> Box:
    back = plate(*size, colours.FELT if number.startswith("+") else colours.BACK, colours.WHITE, 3, 7)
    if not number and seen == size:
        return centred(sign("❖", size.width // 2, colours.WHITE), back)
    written = line(number, size.height // 5 * 2, colours.WHITE, seen.width - 6, smallest=10)
    return group([(0, 0, back), (0, 0, centred(written, space(*seen)))])
