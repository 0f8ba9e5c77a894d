"""The house rules of stud, and the schedule of deals, flips and betting rounds that follows from them."""

from functools import cache, lru_cache
from typing import Annotated, Literal

from croupier_engine.language.translator import tr
from croupier_engine.poker.betting import Limits, Structure
from croupier_engine.poker.structures import (
    BETTING,
    FIXED_LIMIT,
    NO_LIMIT,
    POT_LIMIT,
    SPREAD_LIMIT,
    Ante,
    MaxRaises,
    MuckBeatenHands,
)
from croupier_engine.refusal import invalid
from croupier_engine.shapes import AMOUNT, MAX_AMOUNT, Between, Label, Options, ValueLabel

_BET = Between(1, MAX_AMOUNT)


class Rules(Options, frozen=True):
    """House rules for The Good, the Bad and the Ugly stud."""

    betting_rounds: Annotated[
        Literal[5, 6, 8],
        "The schedule of deals and flips. `5` bets on three cards, then on each further card, with a flip"
        " after each up card. `6` bets on two cards, on four and on the first flip, then goes on as `5`"
        " does. `8` is `6` with a round of its own for every flip.",
        Label("betting rounds", "How many times you bet in a hand."),
        ValueLabel(5, "5", "The usual game: three cards, and then a bet on each further card."),
        ValueLabel(6, "6", "Betting starts at two cards."),
        ValueLabel(8, "8", "Betting starts at two cards, and follows every table card too."),
    ] = 5
    ante: Ante = 1
    betting: Annotated[
        Structure,
        "What a bet or raise adds. `fixed_limit`: `small_bet`, or `big_bet` from the fifth card on."
        " `spread_limit`: from `small_bet` to `big_bet`. `pot_limit`: up to the pot after calling."
        " `no_limit`: up to the stack.",
        BETTING,
        FIXED_LIMIT,
        SPREAD_LIMIT,
        POT_LIMIT,
        NO_LIMIT,
    ] = "fixed_limit"
    small_bet: Annotated[
        int,
        "The early bet in fixed limit, and otherwise the least bet.",
        _BET,
        Label("small bet", "The early bet in fixed limit, and otherwise the least bet."),
    ] = 2
    big_bet: Annotated[
        int,
        "The late bet in fixed limit and the greatest in spread limit. At least `small_bet`.",
        _BET,
        Label("big bet", "The late bet in fixed limit, and the greatest in spread limit."),
    ] = 4
    max_raises: MaxRaises = 3
    heads_up: Annotated[
        bool, "Whether two players are enough to start a hand.", Label("heads up", "Two players are enough.")
    ] = False
    ugly_kills: Annotated[
        Literal["up_cards", "any_card"],
        "The Ugly folds those with its rank among their `up_cards`, or as `any_card` that they hold. A down"
        " card that kills is shown.",
        Label("Ugly kills", "Which of your cards put you out if they match the Ugly."),
        ValueLabel("up_cards", "up cards", "Only the cards that everyone can see."),
        ValueLabel("any_card", "any card", "Your hidden cards too."),
    ] = "up_cards"
    bad_lingers: Annotated[
        bool,
        "Whether cards of the Bad's rank that are dealt later are discarded.",
        Label("Bad lingers", "Cards that match the Bad are lost even if they come later."),
    ] = True
    table_cards: Annotated[
        bool,
        "False leaves out the Good, the Bad and the Ugly: plain seven-card stud. Five rounds only.",
        Label("table cards", "Play with the Good, the Bad and the Ugly. Without them it is plain stud."),
    ] = True
    bring_in: Annotated[
        int,
        "What the lowest up card must post, or 0 for none. Below `small_bet`; five rounds only.",
        AMOUNT,
        Label("bring in", "What the lowest card showing must bet first, or 0 for nothing."),
    ] = 0
    muck_beaten_hands: MuckBeatenHands = False

    def check(self) -> None:
        if self.big_bet < self.small_bet and self.betting in ("fixed_limit", "spread_limit"):
            raise invalid(
                "big_bet",
                f"big_bet ({self.big_bet}) must be at least small_bet ({self.small_bet}).",
                tr("The big bet must be at least the small bet."),
            )
        if self.bring_in >= self.small_bet:
            raise invalid(
                "bring_in",
                f"bring_in ({self.bring_in}) must be below small_bet ({self.small_bet}).",
                tr("The bring in must be less than the small bet."),
            )
        if self.bring_in and self.betting_rounds != 5:
            raise invalid(
                "bring_in",
                "A bring_in needs betting_rounds 5, which starts with an up card.",
                tr("A bring in needs five betting rounds."),
            )
        if not self.table_cards and self.betting_rounds != 5:
            raise invalid(
                "table_cards",
                "Without table_cards, betting_rounds must be 5.",
                tr("Plain stud has five betting rounds."),
            )


# A street is written as its cards, D for down and U for up. A comma is a betting round.
FLIP, BET = "flip", "bet"
_SCHEDULES = {
    5: "DDU, U flip, U flip, U flip, D,",
    6: "DD, UU, flip, U flip, U flip, D,",
    8: "DD, UU, flip, U, flip, U, flip, D,",
}


@cache
def _steps(betting_rounds: int, table_cards: bool) -> tuple[str, ...]:
    steps = _SCHEDULES[betting_rounds].replace(",", f" {BET}").split()
    return tuple(step for step in steps if table_cards or step != FLIP)


def schedule(rules: Rules) -> tuple[str, ...]:
    return _steps(rules.betting_rounds, rules.table_cards)


def cards_dealt(rules: Rules, step: int) -> int:
    return sum(len(street) for street in schedule(rules)[:step] if street not in (FLIP, BET))


@lru_cache(maxsize=256)  # it is asked several times a move
def limits(rules: Rules, step: int) -> Limits:
    late = rules.betting == "fixed_limit" and cards_dealt(rules, step) >= 5
    return Limits(rules.betting, rules.big_bet if late else rules.small_bet, rules.big_bet, rules.max_raises)
