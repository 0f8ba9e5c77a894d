"""Divides the wagers into a main pot and side pots, and splits each among its winners."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from croupier_engine.language.translator import trn
from croupier_engine.poker.betting import Bettor
from croupier_engine.shapes import Shape


class Share(Shape, frozen=True):
    """What one seat took from a pot."""

    seat: Annotated[int, "Who took it."]
    amount: Annotated[int, "How many chips."]


class Pot(Shape, frozen=True):
    """The main pot or a side pot."""

    amount: Annotated[int, "The chips in it."]
    contenders: Annotated[tuple[int, ...], "The seats that can win it."]
    winners: Annotated[tuple[Share, ...] | None, "Where it went, once it has been paid."] = None


def cut(bettors: Sequence[Bettor]) -> tuple[Pot, ...]:
    """The main pot, then each side pot. Bets of a round that is still open are in none of them."""
    all_ins = {bettor.in_pot for bettor in bettors if bettor.stack + bettor.bet == 0}
    pots, floor, in_reach = [], 0, bettors
    table_ante = sum(bettor.table_ante for bettor in bettors)
    for ceiling in sorted(all_ins | {max(bettor.in_pot for bettor in bettors)}):
        if amount := table_ante + sum(max(min(bettor.in_pot, ceiling) - floor, 0) for bettor in bettors):
            pots.append(Pot(amount, _last_standing(in_reach)))
        floor, table_ante = ceiling, 0
        in_reach = [bettor for bettor in bettors if bettor.in_pot + bettor.bet + bettor.stack > floor]
    return tuple(pots)


def _last_standing(bettors: Sequence[Bettor]) -> tuple[int, ...]:
    """The seats that are still in the hand or, if there are none, those that went out last."""
    live = tuple(bettor.seat for bettor in bettors if bettor.live)
    last = max(bettor.exit or 0 for bettor in bettors)
    return live or tuple(bettor.seat for bettor in bettors if bettor.exit == last)


def at_stake(pots: Iterable[Pot], bets: Iterable[int]) -> int:
    """The chips in all the pots, plus the bets of the open betting round."""
    return sum(pot.amount for pot in pots) + sum(bets)


def in_words(chips: int) -> str:
    return trn("The pot has {count} chip.", "The pot has {count} chips.", chips)


def split(amount: int, winners: Sequence[int]) -> dict[int, int]:
    """Equal shares, with the odd chips going one each to the first winners."""
    share, odd = divmod(amount, len(winners))
    return {seat: share + (place < odd) for place, seat in enumerate(winners)}
