"""The house rules and the stored state of Cheat."""

from typing import Annotated, Literal

from croupier_engine import RANKS, Between, CardState, Label, Options, Place, Shape, ValueLabel, value_of

PLACES = {
    "pile": Place(
        "Pile", "nobody", "the cards that have been played since the pile was last taken or cleared", "pile"
    ),
    "out_of_play": Place(
        "Out of play", "nobody", "the cards that take no further part in the round", marks=("minor",)
    ),
}


class Rules(Options, frozen=True):
    """House rules for Cheat."""

    ranks: Annotated[
        Literal["ascending", "adjacent"],
        "With `ascending`, the claims go from aces up to kings and round again. With `adjacent`, the first is"
        " free, and each later one is of the same rank as the last, or one above or below.",
        Label("ranks", "Which rank you may claim."),
        ValueLabel("ascending", "ascending", "Aces, then twos, and so on up to kings and round again."),
        ValueLabel("adjacent", "adjacent", "The same rank as the last, or one above or below."),
    ] = "ascending"
    most_cards: Annotated[
        int,
        "The most cards in one claim.",
        Between(1, 4),
        Label("most cards", "How many cards you may play at once."),
    ] = 4
    challenge_seconds: Annotated[
        int,
        "How long people have for a challenge before a bot plays, and after a player's last cards.",
        Between(1, 60),
        Label("challenge seconds", "How long you have to challenge before a bot plays, or someone wins."),
    ] = 4


class Claim(Shape, frozen=True):
    """What a seat says that it has played."""

    seat: Annotated[int, "Whose claim it is."]
    rank: Annotated[str, "The rank that it named."]
    count: Annotated[int, "How many cards it played."]


class State(CardState, frozen=True):
    order: tuple[int, ...]  # from the seat that plays next
    last_rank: str | None = None
    claim: Claim | None = None  # while it can be challenged

    @property
    def is_last_claim(self) -> bool:
        return self.claim is not None and not self.hand(self.claim.seat)


def claimable(rules: Rules, last_rank: str | None) -> list[str]:
    if last_rank is None:
        return ["A"] if rules.ranks == "ascending" else [*RANKS]
    steps = (1,) if rules.ranks == "ascending" else (1, 0, -1)
    return [RANKS[(RANKS.index(last_rank) + step) % len(RANKS)] for step in steps]


def hand_order(card: str) -> tuple[int, str]:
    return value_of(card, "low"), card
