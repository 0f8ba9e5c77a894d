"""A layout's names and texts, as the picture can show them."""

import re

from croupier.picture.text import LACKING, cut, drawable, fits, visible
from croupier_engine.layout.shapes import Layout, LayoutSeat

NAME_SIZE, NAME_WIDTH = 22, 192  # wherever a name stands alone, it has this much room or its equal


class Wording:
    """A name that cannot be drawn whole gets its seat's number wherever it appears, as `say` reads it."""

    def __init__(self, layout: Layout) -> None:
        self._names = {seat.label: _name(seat) for seat in layout.seats}
        self._faces = {it.card: it.text for it in layout.faces or ()}
        # A name is also listed if it stays as it is, since a numbered one may be a part of it.
        numbered = [label for label, name in self._names.items() if name.startswith("#")]
        labels = [label for label in self._names if any(it in label for it in numbered)]
        choices = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
        self._mentions = re.compile(rf"(?<!\w)(?:{choices})(?!\w)") if labels else None

    def name(self, seat: LayoutSeat) -> str:
        return self._names[seat.label]

    def text(self, text: str | None, most: int = 120) -> str:
        """The first `most` characters, which should be more than there is room for."""
        text = (text or "")[: 3 * most]  # it may shrink, as numbers take the place of names
        if self._mentions:
            text = self._mentions.sub(lambda found: self._names[found[0]], text).replace("….", "…")
        return drawable(text if len(text) <= most else text[:most] + "…")

    def face(self, card: str) -> str:
        return drawable(self._faces.get(card, card)[:200])


def _name(seat: LayoutSeat) -> str:
    name = drawable(seat.label)
    # A player who is called "#2" must not pass for that seat.
    if name == visible(seat.label) and fits(name, NAME_SIZE, NAME_WIDTH) and not name.startswith("#"):
        return name
    return cut(" ".join([f"#{seat.seat}", *name.replace(LACKING, " ").split()]), NAME_SIZE, NAME_WIDTH)
