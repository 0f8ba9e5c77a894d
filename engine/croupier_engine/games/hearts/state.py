"""The house rules and the stored state of Hearts."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from croupier_engine import Between, CardState, Label, Options, Place, suit_of, value_of

Direction = Literal["left", "right", "across"]
PLACES = {
    "passed": Place("Passed", "nobody", "the cards that a seat has chosen to pass", marks=("minor",)),
    "trick": Place("Trick", about="the trick that is being played"),
    "taken": Place("Taken", "nobody", "the tricks that a seat has taken", marks=("minor",)),
}


class Rules(Options, frozen=True):
    """House rules for Hearts."""

    match_points: Annotated[
        int,
        "The match ends with the round in which anyone reaches this.",
        Between(1, 1000),
        Label("match points", "The match ends when anyone has this many points."),
    ] = 100
    pass_cards: Annotated[
        bool,
        "Whether three cards are passed: left, right, across, and in every fourth round not at all.",
        Label("pass cards", "Everyone passes three cards before three rounds out of four."),
    ] = True
    clean_first_trick: Annotated[
        bool,
        "Whether a heart or the queen of spades may go on the first trick only if nothing else can.",
        Label("clean first trick", "No points on the first trick, unless you have nothing else."),
    ] = True
    must_break_hearts: Annotated[
        bool,
        "Whether a heart may be led only after a heart or the queen of spades, or if nothing else can.",
        Label("must break hearts", "No leading a heart until someone has played a card that costs points."),
    ] = True
    jack_bonus: Annotated[
        bool,
        "Whether the jack of diamonds takes 10 points off.",
        Label("jack bonus", "The jack of diamonds takes 10 points off your score."),
    ] = False


class State(CardState, frozen=True):
    order: tuple[int, ...]  # from the leader of the trick
    passing: Direction | None
    last_trick: tuple[str, ...] = ()

    def taken_by(self, seat: int) -> tuple[str, ...]:
        return self.cards(("taken", seat))

    @property
    def hearts_broken(self) -> bool:
        return any(penalty(cards) for cards in (self.cards("trick"), *map(self.taken_by, self.order)))


def penalty(cards: Iterable[str]) -> int:
    return sum([13 if card == "QS" else suit_of(card) == "H" for card in cards])


def winning_card(trick: Sequence[str]) -> str:
    return max((card for card in trick if suit_of(card) == suit_of(trick[0])), key=value_of)
