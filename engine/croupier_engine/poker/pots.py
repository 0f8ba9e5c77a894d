"""Cutting what was wagered into pots, and splitting each."""

from collections.abc import Sequence
from typing import NamedTuple

from croupier_engine.poker.betting import Bettor


class Layer(NamedTuple):
    amount: int
    contenders: tuple[int, ...]


def cut(bettors: Sequence[Bettor]) -> list[Layer]:
    """The main pot, then each side pot. Bets of a round that is still open are in none of them."""
    all_ins = {bettor.in_pot for bettor in bettors if bettor.stack + bettor.bet == 0}
    pots, floor = [], 0
    for ceiling in sorted((all_ins | {max(bettor.in_pot for bettor in bettors)}) - {0}):
        amount = sum(max(min(bettor.in_pot, ceiling) - floor, 0) for bettor in bettors)
        in_reach = [bettor for bettor in bettors if bettor.in_pot + bettor.bet + bettor.stack > floor]
        pots.append(Layer(amount, _last_standing(in_reach)))
        floor = ceiling
    return pots


def _last_standing(bettors: Sequence[Bettor]) -> tuple[int, ...]:
    """Those still in the hand. If there are none, the pot belongs to those who were in it last."""
    live = tuple(bettor.seat for bettor in bettors if bettor.live)
    last = max(bettor.exit or 0 for bettor in bettors)
    return live or tuple(bettor.seat for bettor in bettors if bettor.exit == last)


def split(amount: int, winners: Sequence[int]) -> dict[int, int]:
    """Equal shares, with the odd chips going one each to the first winners."""
    share, odd = divmod(amount, len(winners))
    return {seat: share + (place < odd) for place, seat in enumerate(winners)}
