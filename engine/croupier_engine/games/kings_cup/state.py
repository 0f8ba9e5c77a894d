"""The stored state of Kings Cup."""

from collections.abc import Iterator
from typing import Annotated

from croupier_engine.cards.places import Lying
from croupier_engine.cards.standard import rank_of
from croupier_engine.games.kings_cup.meanings import Naming
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.shapes import Shape


class Mates(Shape, frozen=True):
    """A seat and a mate that it chose. It works one way only."""

    seat: Annotated[int, "Who chose."]
    mate: Annotated[int, "Who drinks whenever that seat does."]


class Race(Shape, frozen=True):
    """A race that is being run."""

    tapped: Annotated[tuple[int, ...], "The seats that have tapped, quickest first."]
    holds_play: Annotated[bool, "Whether the next card waits for it. A thumb master's race holds up nothing."]


class StandingRule(Shape, frozen=True):
    """A rule that a player made for the rest of the round."""

    seat: Annotated[int, "Who made it."]
    text: Annotated[str, "The rule, as it was written. Plain text."]


class State(Shape, frozen=True):
    players: tuple[int, ...]
    drawer: int
    deck: tuple[str, ...]
    turned: tuple[str, ...] = ()
    naming: Naming | None = None
    cup: int = 0
    mates: tuple[Mates, ...] = ()
    race: Race | None = None
    thumb_master: int | None = None
    rule_makers: tuple[int, ...] = ()  # a seat appears once for each rule that it may make
    standing_rules: tuple[StandingRule, ...] = ()
    turned_by: int | None = None


def cup_cards_left(rules: Rules, state: State) -> int:
    return sum(rules.meaning_of(rank_of(card)) == "cup" for card in state.deck)


def whereabouts(state: State, dealer: int | None) -> Iterator[Lying]:
    yield Lying("deck", state.deck, "nobody")
    yield Lying("discards", state.turned)
