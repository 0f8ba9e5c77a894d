"""Input as people type it, read into canonical form."""

import re
import unicodedata
from typing import Annotated

from croupier_engine.cards import RANKS, SUITS
from croupier_engine.shapes import Between, Reads
from croupier_engine.words import RANK_NAMES, SUIT_SIGNS, rank_plural

_RANKS = {
    spelling: rank
    for number, rank in enumerate(RANKS, start=1)
    for spelling in (rank.lower(), str(number), RANK_NAMES[rank], rank_plural(rank))
} | {"t": "10", "one": "A", "deuce": "2"}

_SUITS = {
    spelling: suit
    for (suit, name), outline in zip(SUITS.items(), "♧♢♡♤", strict=True)
    for spelling in (suit.lower(), name, name[:-1], SUIT_SIGNS[suit], outline)
}

_GUESSES = (
    {spelling: SUITS[suit] for spelling, suit in _SUITS.items() if spelling.upper() not in SUITS}
    | {"high": "higher", "hi": "higher", "low": "lower", "lo": "lower"}
    | {"inside": "between", "in": "between", "in_between": "between", "out": "outside"}
    | _RANKS
)

_CARD = re.compile(f"({'|'.join(_RANKS)})(?:_of_|_)?({'|'.join(_SUITS)})")
_NUMBER = re.compile(r"0?(\d+)(?:\.0)?")
_BREAKS = re.compile(r"[\s_\-\u2010-\u2015]+")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\ufeff]")  # phones put U+FE0F after a suit sign


def spelled(text: str) -> str:
    """Lower case with underscores between words, so that ` Fixed-Limit` is `fixed_limit`."""
    word = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).strip().lower()
    return word[:1] + _BREAKS.sub("_", word[1:])


def read_card(text: str) -> str:
    match = _CARD.fullmatch(spelled(text))
    if not match:
        raise ValueError("Write a card as its rank (A, 2 to 10, J, Q or K) and then its suit (C, D, H or S).")
    return _RANKS[match[1]] + _SUITS[match[2]]


def read_guess(text: str) -> str:
    """An unknown word is left for the game to refuse, since only the game knows the choices."""
    word = spelled(text)
    number = _NUMBER.fullmatch(word)
    return _GUESSES.get(number[1] if number else word, word)


def read_label(text: str) -> str:
    label = text.strip()
    kinds = {unicodedata.category(character) for character in label}
    if "Cc" in kinds:
        raise ValueError("Leave out control characters, such as tabs and line breaks.")
    return "" if kinds <= {"Cf", "Mn", "Zs"} else label


Card = Annotated[str, Reads(read_card)]
Name = Annotated[str, Reads(read_label), Between(1, 40)]
SeatNumber = Annotated[int, Between(0, 2**31 - 1)]
