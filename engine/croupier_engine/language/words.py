"""Cards and ranks in words."""

from collections.abc import Iterable
from typing import NamedTuple

from croupier_engine.cards.standard import JOKER, PACK, Ace, rank_of, suit_of
from croupier_engine.language.names import isolated
from croupier_engine.language.translator import current_translator, tr, tr_later

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_FACES = {card: rank_of(card) + SUIT_SIGNS[suit_of(card)] for card in PACK} | {JOKER: "🃏"}


class RankWords(NamedTuple):
    name: str
    plural: str
    with_article: str


RANK_WORDS = {
    # Translators: a text takes one of these as {rank}, {rank:plural} or {rank:a}, whichever it needs.
    "A": RankWords(tr_later("ace"), tr_later("aces"), tr_later("an ace")),
    "2": RankWords(tr_later("two"), tr_later("twos"), tr_later("a two")),
    "3": RankWords(tr_later("three"), tr_later("threes"), tr_later("a three")),
    "4": RankWords(tr_later("four"), tr_later("fours"), tr_later("a four")),
    "5": RankWords(tr_later("five"), tr_later("fives"), tr_later("a five")),
    "6": RankWords(tr_later("six"), tr_later("sixes"), tr_later("a six")),
    "7": RankWords(tr_later("seven"), tr_later("sevens"), tr_later("a seven")),
    "8": RankWords(tr_later("eight"), tr_later("eights"), tr_later("an eight")),
    "9": RankWords(tr_later("nine"), tr_later("nines"), tr_later("a nine")),
    "10": RankWords(tr_later("ten"), tr_later("tens"), tr_later("a ten")),
    "J": RankWords(tr_later("jack"), tr_later("jacks"), tr_later("a jack")),
    "Q": RankWords(tr_later("queen"), tr_later("queens"), tr_later("a queen")),
    "K": RankWords(tr_later("king"), tr_later("kings"), tr_later("a king")),
}


class Rank:
    """One of `RANKS`, as a value for `tr`. Each language picks the form that its sentence needs.

    `{rank}` is "eight", `{rank:a}` is "an eight", and `{rank:plural}` and `{rank:Plural}` are "eights"
    and "Eights". `{rank:of}` is "of eights", for a language that has "de rois" but "d'as".
    """

    __slots__ = ("_words",)

    def __init__(self, rank: str) -> None:
        self._words = RANK_WORDS[rank]

    def __format__(self, form: str) -> str:
        if form == "Plural":
            return capitalised(tr(self._words.plural))
        if form == "of":
            is_ace = self._words is RANK_WORDS["A"]
            return tr("of aces") if is_ace else tr("of {ranks}", ranks=tr(self._words.plural))
        return tr(self._words[("", "plural", "a").index(form)])


def face(card: str) -> str:
    """A card as it is shown in a text: `10D` is 10♦, and a game's own `Face` is its text in quotes."""
    return _FACES.get(card) or tr("“{prompt}”", prompt=isolated(text_of(card)))


def text_of(card: str) -> str:
    """The translated text of one of the game's own faces, or else the card's rank and suit."""
    return _FACES.get(card) or tr(current_translator().faces.get(card, card))


def is_card(name: str) -> bool:
    return name in _FACES or name in current_translator().faces


def faces(cards: Iterable[str]) -> str:
    """Several cards as they are shown in a text, with spaces between."""
    return " ".join([_FACES.get(card) or face(card) for card in cards])


def ace_rule(ace: Ace) -> str:
    return tr("Aces are high.") if ace == "high" else tr("Aces are low.")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(items: Iterable[object], last: str = "and") -> str:
    """Joins items into an English list, for messages that developers read."""
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final
