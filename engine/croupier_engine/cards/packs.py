"""The pack that a game is played with."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from croupier_engine.cards.standard import JOKER, PACK, is_standard

MOST_CARDS = 1000
FACE_NAME = re.compile(r"[a-z][a-z0-9_]{1,38}[a-z0-9]")


class Face(NamedTuple):
    """A card of a game's own. The API calls it by its `name`, in snake case, and players read its `text`."""

    name: str
    text: str


class Pack(NamedTuple):
    cards: tuple[str, ...]  # with each copy of a card listed
    texts: Mapping[str, str]  # of the game's own faces, untranslated


STANDARD = Pack(PACK, {})


def pack_of(entries: Iterable[str | Face]) -> Pack:
    """Raises ValueError, with advice for the game's author, if the entries make no pack."""
    cards, texts = [], dict[str, str]()
    for entry in entries:
        if isinstance(entry, Face):
            if not FACE_NAME.fullmatch(entry.name):
                raise ValueError(f"name the face {entry.name!r} in snake case, with 3 to 40 characters")
            if texts.setdefault(entry.name, entry.text) != entry.text:
                raise ValueError(f"two faces with different texts are both called {entry.name}")
        elif not (is_standard(entry) or entry == JOKER):
            raise ValueError(f"{entry!r} is neither in PACK nor the JOKER, so make it a Face")
        cards.append(entry.name if isinstance(entry, Face) else entry)
    if not 1 <= len(cards) <= MOST_CARDS:
        raise ValueError(f"it has {len(cards)} cards, and a pack has 1 to {MOST_CARDS}")
    return Pack(tuple(cards), texts)
