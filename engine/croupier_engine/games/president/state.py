"""The house rules and the stored state of President."""

from typing import Annotated

from croupier_engine import Between, CardState, Label, Options, Place, Shape, rank_of, value_of

PLACES = {
    "pile": Place(
        "Pile", about="the cards that have been played since the pile was last taken or cleared", style="pile"
    ),
    "out_of_play": Place(
        "Out of play", "nobody", "the cards that take no further part in the round", marks=("minor",)
    ),
}


class Rules(Options, frozen=True):
    """House rules for President."""

    twos_high: Annotated[
        bool,
        "Whether a two beats an ace. If not, it is the lowest card.",
        Label("twos high", "A two is the highest card, and beats an ace."),
    ] = True
    pass_is_final: Annotated[
        bool,
        "Whether a player who passes is out until the pile is cleared.",
        Label("pass is final", "Once you pass, you wait until the pile is cleared."),
    ] = False
    tribute: Annotated[
        int,
        "How many cards the last player of a round gives the first in the next, and gets back.",
        Between(0, 3),
        Label("tribute", "How many cards the last player and the president exchange."),
    ] = 2
    vice_tribute: Annotated[
        bool,
        "Whether the second and the last but one also exchange a card, if four or more finished.",
        Label("vice tribute", "The second and the last but one exchange one card."),
    ] = False
    last_drinks: Annotated[
        int,
        "What the last player drinks.",
        Between(0, 100),
        Label("last drinks", "What the last player with cards drinks."),
    ] = 3
    pass_drinks: Annotated[
        int,
        "What a pass costs.",
        Between(0, 100),
        Label("pass drinks", "What you drink when you pass."),
    ] = 0
    match_points: Annotated[
        int,
        "The points that end a match, or 0 for no end. A win is 2 points, and second place 1.",
        Between(0, 1000),
        Label(
            "match points", "A win is 2 points and second place 1. This many end the match, unless it is 0."
        ),
    ] = 0


class Debt(Shape, frozen=True):
    """Cards that a seat has yet to give back for its tribute."""

    seat: Annotated[int, "Who must choose them."]
    to: Annotated[int, "Who gets them."]
    count: Annotated[int, "How many."]


class State(CardState, frozen=True):
    order: tuple[int, ...]
    to_move: tuple[int, ...]  # the leader, or those who may still answer the set on top
    last_finish: tuple[int, ...]  # of the latest round that was played to its end
    debts: tuple[Debt, ...] = ()
    to_beat: tuple[str, ...] = ()
    on_top: int | None = None  # who played that set
    passed: tuple[int, ...] = ()
    finished: tuple[int, ...] = ()


def strength(rules: Rules, card: str) -> int:
    return hand_order(card)[0] if rules.twos_high else value_of(card)


def hand_order(card: str) -> tuple[int, str]:
    return 15 if rank_of(card) == "2" else value_of(card), card
