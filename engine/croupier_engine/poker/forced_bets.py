"""The bets that are made before the deal: antes and blinds."""

from collections.abc import Mapping

from msgspec.structs import replace

from croupier_engine.play import AnyPlay
from croupier_engine.poker.betting import Betting, Bettor, post_blind
from croupier_engine.poker.poker_events import Wager, Wagered
from croupier_engine.poker.wagers import announce


def take_antes(play: AnyPlay, chips: Mapping[int, int], ante: int, *, quietly: bool = False) -> Betting:
    """Takes each player's ante. `quietly` makes the events `minor`, to keep a long deal short in a chat."""
    bettors = []
    for seat, stack in chips.items():
        paid = min(ante, stack)
        bettors.append(Bettor(seat, stack - paid, in_pot=paid))
        _announce(play, "ante", bettors[-1], paid, quietly)
    return Betting(tuple(bettors))


def take_table_ante(play: AnyPlay, betting: Betting, seat: int, ante: int) -> Betting:
    """One seat antes for everyone, so nobody has to match it to win it."""
    bettor = betting.of(seat)
    paid = min(ante, bettor.stack)
    bettor = replace(bettor, stack=bettor.stack - paid, table_ante=paid)
    _announce(play, "ante", bettor, paid)
    return betting.having(bettor)


def take_blind(play: AnyPlay, betting: Betting, kind: Wager, seat: int, blind: int) -> Betting:
    betting = post_blind(betting, seat, blind)
    bettor = betting.of(seat)
    _announce(play, kind, bettor, bettor.bet)
    return betting


def _announce(play: AnyPlay, kind: Wager, bettor: Bettor, paid: int, quietly: bool = False) -> None:
    if paid:
        announce(play, Wagered(bettor.seat, kind, paid, paid, all_in=not bettor.stack), quietly)
