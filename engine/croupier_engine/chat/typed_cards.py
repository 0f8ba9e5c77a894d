"""Reads several cards from a message: `7h 7s`, `Q♠`, `the queen of spades`, `two sevens` or a face's text."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from croupier_engine.cards.standard import JOKER, RANKS, is_standard, rank_of
from croupier_engine.chat.message import Message, Phrase, phrase_of
from croupier_engine.chat.usual_sets import all_sets
from croupier_engine.chat.vocabulary import vocabulary
from croupier_engine.inputs import Input, wrong_cards
from croupier_engine.language.translator import current_translator, tr
from croupier_engine.language.typed import PICTURED_CARDS
from croupier_engine.language.words import text_of
from croupier_engine.refusal import Refusal, ambiguous

_CODE = re.compile(r"(10|[2-9ajqkt])([cdhs])")
_CODES = re.compile(f"(?:{_CODE.pattern})+")
_REPEATED = re.compile(r"(10|[2-9ajqk])\1{1,3}")
_WORDS_TOO = ("ac", "ad", "ah", "as", "js", "tc", "td", "th", "ts")  # codes that people also say in a chat
_LONGEST_FACE = 60  # in terms


class OfRank(NamedTuple):
    """Cards that were named by their rank alone."""

    rank: str
    number: int | None  # None for a plural with no number, as in "the sevens"
    is_counted: bool = False  # whether a number was said


class Wanted(NamedTuple):
    """The cards that a message asks for, which the player may not hold."""

    cards: tuple[str, ...] = ()
    ranks: tuple[OfRank, ...] = ()

    @property
    def is_loose(self) -> bool:
        """Whether it has ranks with no number, which could be chatter or another input's value."""
        return not self.cards and any(not it.is_counted for it in self.ranks)


Found = tuple[Wanted, int] | None


def chosen(wanted: Wanted, it: Input, private: bool) -> tuple[str, ...]:
    """Picks the cards for each rank. A refusal names none of them."""
    cards = list(wanted.cards)
    for rank, count, _ in wanted.ranks:
        held = [card for card in it.choices or () if rank_of(card) == rank]
        for card in cards:
            if card in held:
                held.remove(card)
        if count is None:
            count = max(min(len(held), (it.max or 0) - len(cards)), 1)
        if len(held) < count:
            raise wrong_cards(it, private, has_them=False)
        if len(set(held)) > 1 and count == 1 and it.same != "rank":
            raise ambiguous(
                "That text could mean more than one card. Send its suit too.", tr("Say the suit too.")
            )
        cards += held[:count]
    return tuple(cards)


class CardReader:
    """A `bare` message has no verb and may be chat, so it is read strictly."""

    def __init__(self, message: Message, bare: bool) -> None:
        self._message, self._bare, self._words = message, bare, vocabulary()

    def cards(self, it: Input, position: int) -> Found:
        if not self._bare and (found := self._ready_set(it, position)):
            return found
        found = self._list(it, position)
        return None if found and self._bare and self._is_chatter(it, position, *found) else found

    def _ready_set(self, it: Input, position: int) -> Found:
        """Reads `none`, or `=2` for the second set that buttons offer."""
        if none := self._message.match(position, self._words.no_cards):
            return (Wanted(), none[1]) if not it.min else None
        place = re.fullmatch(r"=([1-9][0-9]{0,3})", self._message.at(position))
        cards = place and next(islice(all_sets(it), int(place[1]) - 1, None), None)
        return None if cards is None else (Wanted(cards), position + 1)

    def _list(self, it: Input, position: int) -> Found:
        faces = _own_faces(it.choices or ())
        if not (first := self._item(position, faces, is_first=True)):
            return None
        wanted, end = first
        while True:
            found = self._item(end, faces, is_first=False)
            found = found or self._item(
                self._message.past(end, self._words.between_cards), faces, is_first=False
            )
            # In "7h 7s kings", the kings are some other input's.
            if not found or found[0].is_loose != wanted.is_loose:
                link = self._message.match(end, self._words.claimed_as)
                rank = self._message.match(link[1], self._words.ranks) if link else None
                return wanted, link[1] if link and rank else end
            wanted, end = Wanted(wanted.cards + found[0].cards, wanted.ranks + found[0].ranks), found[1]

    def _item(self, position: int, faces: dict[Phrase, str], is_first: bool) -> Found:
        message = self._message
        if own := message.match(position + (message.at(position) in ("“", '"')), faces, _LONGEST_FACE):
            return Wanted((own[0],)), own[1] + (message.at(own[1]) in ("”", '"'))
        if found := self._in_words(position):
            return found
        article = message.match(position, self._words.articles)
        if article and message.typed(position, article[1]) == "A" and len(message.at(article[1])) < 3:
            article = None  # the ace of "A K Q"
        for start in (article[1], position) if article else (position,):
            found = self._in_words(start) or self._counted(start) or self._in_code(start, is_first)
            if found := found or self._rank_alone(start):
                return found
        return None

    def _in_words(self, position: int) -> Found:
        found = card_in_words(self._message, position) or self._message.match(position, self._words.jokers)
        return found and (Wanted((found[0],)), found[1])

    def _in_code(self, position: int, is_first: bool) -> Found:
        message, words = self._message, self._words
        term = message.at(position)
        if term in PICTURED_CARDS:
            return Wanted((PICTURED_CARDS[term],)), position + 1
        if not _CODES.fullmatch(term):
            return None
        if term == "as" and message.typed(position, position + 1) != "AS":
            after = message.at(position + 1)
            is_link = (
                not is_first
                and message.match(position + 1, words.ranks)
                and not card_in_words(message, position + 1)
            )
            is_rank = (term,) in words.ranks and is_first and not _CODES.fullmatch(after)
            if is_link or is_rank:  # as in "7h 7s as kings", and the Spanish for ace
                return None
        cards = (("10" if rank == "t" else rank.upper()) + suit.upper() for rank, suit in _CODE.findall(term))
        return Wanted(tuple(cards)), position + 1

    def _counted(self, position: int) -> Found:
        """Reads "two sevens", "2 sevens", "two 7s", "a pair of sevens" or "77"."""
        message, words, term = self._message, self._words, self._message.at(position)
        if (repeated := _REPEATED.fullmatch(term)) and not (self._bare and term.isalpha()):
            return Wanted(ranks=(OfRank(repeated[1].upper(), term.count(repeated[1]), True),)), position + 1
        count = message.match(position, words.numbers)
        named = message.match(count[1] if count and count[0] == 1 else position, words.set_sizes)
        if named:
            count = named[0], message.past(named[1], words.links) if not self._plural(named[1]) else named[1]
        is_word = count is not None
        count = count or ((int(term), position + 1) if term in ("1", "2", "3", "4") else None)
        if not count:
            return None
        rank, after = self._plural(count[1]), message.at(count[1])
        if not rank and (count[0] == 1 or (is_word and after.upper() in RANKS)):
            rank = message.match(count[1], words.ranks)
        if not rank or card_in_words(message, count[1]):
            return None
        return Wanted(ranks=(OfRank(rank[0], count[0], True),)), rank[1]

    def _plural(self, position: int) -> tuple[str, int] | None:
        message = self._message
        code = _CODE.fullmatch(message.at(position))
        if found := message.match(position, self._words.plural_ranks):
            return found
        is_plural = code and code[1] != "t" and message.typed(position, position + 1).endswith("s")
        return (code[1].upper(), position + 1) if code and is_plural else None

    def _rank_alone(self, position: int) -> Found:
        message, words = self._message, self._words
        if not (rank := message.match(position, words.ranks)):
            return None
        phrase = message.loose[position : rank[1]]
        is_plural = phrase in words.plural_ranks and phrase not in words.single_ranks
        return Wanted(ranks=(OfRank(rank[0], None if is_plural else 1),)), rank[1]

    def _is_chatter(self, it: Input, start: int, wanted: Wanted, end: int) -> bool:
        typed = self._message.typed(start, end)
        is_one_word = end == start + 1 and typed.isalpha() and not typed.isupper()
        if is_one_word and (len(typed) == 1 or self._message.at(start) in _WORDS_TOO):
            return True
        if not all(map(is_standard, wanted.cards)) and not set(wanted.cards) <= set(it.choices or ()):
            return True
        if wanted.cards:  # "à 7h" is a time
            is_one_code = end == start + 2 and _CODE.fullmatch(self._message.at(start + 1))
            return bool(is_one_code and self._message.match(start, self._words.articles))
        if wanted.is_loose and (":" in typed or len({it.rank for it in wanted.ranks}) > 1):
            return True
        try:
            count = len(chosen(wanted, it, private=True))
        except Refusal as refusal:
            return refusal.code != "ambiguous_move" and (wanted.is_loose or typed.isdecimal())
        return wanted.is_loose and not (it.min or 0) <= count <= (it.max or 0)


def card_in_words(message: Message, position: int) -> tuple[str, int] | None:
    """Reads a rank and a suit that are terms of their own, as in `7♥` or `queen of spades`."""
    words = vocabulary()
    rank = message.match(position, words.ranks)
    if rank and (suit := message.match(message.past(rank[1], words.links), words.suits)):
        return rank[0] + suit[0], suit[1]
    suit = message.match(position, words.suits)
    if suit and (rank := message.match(suit[1], words.ranks)):  # German puts the suit first
        return rank[0] + suit[0], rank[1]
    return None


def _own_faces(choices: Sequence[str]) -> dict[Phrase, str]:
    """Each of the game's own faces by its name, and those on offer by their texts too."""
    names = current_translator().faces
    by_text = {
        phrase_of(text): card for card in choices if card in names for text in (names[card], text_of(card))
    }
    return by_text | {phrase_of(name): name for name in names} | {("🃏",): JOKER}
