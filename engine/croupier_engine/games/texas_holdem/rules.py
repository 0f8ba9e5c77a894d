"""The house rules of Texas hold'em, and the limits that follow from them."""

from functools import lru_cache
from typing import Annotated, Literal

from croupier_engine.language.translator import tr
from croupier_engine.poker.betting import Limits
from croupier_engine.poker.structures import (
    BETTING,
    FIXED_LIMIT,
    NO_LIMIT,
    POT_LIMIT,
    Ante,
    MaxRaises,
    MuckBeatenHands,
)
from croupier_engine.refusal import invalid
from croupier_engine.shapes import AMOUNT, MAX_AMOUNT, Between, Label, Options

PREFLOP, FLOP, TURN, RIVER = range(4)


class Rules(Options, frozen=True):
    """House rules for Texas hold'em."""

    betting: Annotated[
        Literal["no_limit", "pot_limit", "fixed_limit"],
        "What a bet or raise adds. `no_limit`: up to the stack. `pot_limit`: up to the pot after calling."
        " `fixed_limit`: one big blind, or two from the turn on.",
        BETTING,
        NO_LIMIT,
        POT_LIMIT,
        FIXED_LIMIT,
    ] = "no_limit"
    small_blind: Annotated[
        int,
        "What the seat before the big blind must bet. At most `big_blind`.",
        Between(1, MAX_AMOUNT),
        Label("small blind", "The smaller of the two bets that are made before the deal."),
    ] = 1
    big_blind: Annotated[
        int,
        "What each seat must bet in its turn, which is also the least bet.",
        Between(1, MAX_AMOUNT),
        Label("big blind", "The larger of the two bets that are made before the deal, and the least bet."),
    ] = 2
    ante: Ante = 0
    big_blind_ante: Annotated[
        int,
        "What the big blind puts in the main pot for the whole table, before posting its blind.",
        AMOUNT,
        Label("big blind ante", "What the big blind pays into the pot for the whole table."),
    ] = 0
    max_raises: MaxRaises = 3
    muck_beaten_hands: MuckBeatenHands = False

    def check(self) -> None:
        if self.big_blind < self.small_blind:
            raise invalid(
                "big_blind",
                f"big_blind ({self.big_blind}) must be at least small_blind ({self.small_blind}).",
                tr("The big blind must be at least the small blind."),
            )


@lru_cache(maxsize=256)  # it is asked several times a move
def limits(rules: Rules, street: int) -> Limits:
    bet = rules.big_blind * (2 if rules.betting == "fixed_limit" and street >= TURN else 1)
    return Limits(rules.betting, bet, bet, rules.max_raises)
