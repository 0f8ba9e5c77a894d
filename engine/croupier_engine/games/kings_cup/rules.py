"""The house rules, and what a rank means under them."""

from typing import Annotated

from msgspec import UNSET, UnsetType

from croupier_engine.cards.standard import RANKS
from croupier_engine.games.kings_cup.meanings import (
    MEANING_LABELS,
    MEANINGS_DESCRIBED,
    USUAL_MEANINGS,
    USUAL_TEXTS,
    Meaning,
)
from croupier_engine.language.names import Line
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.language.typed import read_guess
from croupier_engine.language.words import RANK_WORDS, Rank
from croupier_engine.refusal import invalid
from croupier_engine.shapes import Between, Known, Label, Options, Reads, Shape, ValueLabel

LONGEST_TEXT = 120

_RANK_HELP = tr_later("The four cards of this rank.")
_RANK_LABELS = tuple(ValueLabel(rank, RANK_WORDS[rank].name, _RANK_HELP) for rank in RANKS)


class RankRule(Shape, frozen=True):
    """A house rule for one rank."""

    rank: Annotated[
        str,
        "The rank that it is for: `A`, `2`, `3`, `4`, `5`, `6`, `7`, `8`, `9`, `10`, `J`, `Q` or `K`.",
        Known(lambda: RANKS),
        Reads(read_guess, numbers_too=True),
        Label("rank", "The rank that you are changing."),
        *_RANK_LABELS,
    ]
    meaning: Annotated[
        Meaning | None,
        f"What the rank does. When absent, what it usually does. {MEANINGS_DESCRIBED}",
        Label("meaning", "What happens when it is turned. If blank, what usually happens."),
        *MEANING_LABELS,
    ] = None
    text: Annotated[
        Line | None,
        "What is read out with the card. Plain text. When absent, the usual words for its meaning.",
        Between(1, LONGEST_TEXT),
        Label("text", "What is read out with the card. If blank, the usual words."),
    ] = None


class Rules(Options, frozen=True):
    """House rules for Kings Cup."""

    cards: Annotated[
        tuple[RankRule, ...] | UnsetType,
        "The ranks that have another `meaning` or their own `text`, each at most once. When absent, none do.",
        Between(0, len(RANKS)),
        Label("cards", "Your own meanings and texts for some of the ranks."),
    ] = UNSET
    race_seconds: Annotated[
        int,
        "How long a race lasts if not everybody taps.",
        Between(1, 60),
        Label("race seconds", "How many seconds you have to tap in a race."),
    ] = 5
    pour: Annotated[
        int,
        "The drinks that each `cup` card but the last adds to the cup.",
        Between(1, 100),
        Label("pour", "How many drinks go into the cup each time that someone pours."),
    ] = 1
    pourer_drinks: Annotated[
        int,
        "What a seat drinks as it pours into the cup.",
        Between(0, 100),
        Label("pourer's drinks", "How many you drink yourself when you pour into the cup."),
    ] = 0

    def check(self) -> None:
        ranks = [rule.rank for rule in self.cards or ()]
        if twice := next((rank for rank in ranks if ranks.count(rank) > 1), None):
            text = tr("There can be only one house rule for {rank:plural}.", rank=Rank(twice))
            raise invalid("cards", f"The rank {twice} is in cards more than once. Give it one entry.", text)

    def meaning_of(self, rank: str) -> Meaning:
        return self.rule_for(rank).meaning or USUAL_MEANINGS[rank]

    def text_of(self, rank: str) -> str:
        """The text read out for a rank. The usual text is translated, but the players' own is not."""
        return self.rule_for(rank).text or tr(USUAL_TEXTS[self.meaning_of(rank)])

    def rule_for(self, rank: str) -> RankRule:
        return next((rule for rule in self.cards or () if rule.rank == rank), RankRule(rank))
