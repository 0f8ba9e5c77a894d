"""Finds the cards that a value names."""

import re

import msgspec

from croupier_engine.cards.standard import JOKER
from croupier_engine.language.translator import current_translator
from croupier_engine.language.typed import SUIT_OF_SIGN
from croupier_engine.language.words import face, text_of

# It looks behind only after a rank's first character, since `re` can then skip ahead to each of those.
_CARD = re.compile(
    r"""
    ( [1-9AJQK] (?: (?<!\w.) | (?<=\\n.) )  # at the start of a word, or of a line in JSON
      (?: (?<=1)0 | (?<!1) ) )
    ( [CDHS]\b | [♣♦♥♠] )
    """,
    re.VERBOSE,
)
_TELLING_LENGTH = 16  # a shorter text, such as "Skip", could be in a sentence by chance


def cards_in(value: object) -> list[str]:
    """Every card that is named anywhere in a value, whether as `10D`, as `10♦` or by a face's own text.

    It must run inside the table's translator.
    """
    text = msgspec.json.encode(value).decode()
    found = [rank + SUIT_OF_SIGN.get(suit, suit) for rank, suit in _CARD.findall(text)]
    found += [JOKER] * (text.count(f'"{JOKER}"') + text.count(face(JOKER)))
    for name in current_translator().faces:
        words = text_of(name) if len(text_of(name)) >= _TELLING_LENGTH else face(name)
        as_value = text.count(f'"{name}"') - text.count(f'"{name}":')
        found += [name] * (as_value + text.count(msgspec.json.encode(words).decode()[1:-1]))
    return found
