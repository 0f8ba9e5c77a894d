"""Moves the blinds from hand to hand, by a card room's rule of the dead button.

The big blind goes to the next player, and the small blind to the seat that had the big. So neither depends on
who came or went, and the dealer is whoever sits before them.
"""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from croupier_engine.game import PokerGame
from croupier_engine.hooks import Blinds
from croupier_engine.language.translator import tr
from croupier_engine.play import from_left_of
from croupier_engine.table.state.events import SeatChanged
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table, game_of


def are_played(table: Table) -> bool:
    return isinstance(game := game_of(table), PokerGame) and game.has_blinds


def next_hand(table: Table, ready: Sequence[Seat]) -> tuple[tuple[int, ...], Blinds]:
    """Who is dealt in, from the dealer's left, and who posts. The table must have had a big blind."""
    assert table.big_blind is not None
    small = table.big_blind
    big, *others = (seat for seat in _from_left_of_last(table) if seat in ready)
    playing = _without_those_who_wait(others, small)
    if not playing or all(seat.bot for seat in (big, *playing)):
        playing = others
    seats = [seat.number for seat in playing]
    if len(seats) == 1:
        return (big.number, *seats), Blinds.left_of_dealer((big.number, *seats))
    players = (small, big.number, *seats[:-1]) if small in seats else (big.number, *seats)
    return players, Blinds(small, big.number, tuple(seat.number for seat in playing if seat.owes_blind))


def _without_those_who_wait(others: Sequence[Seat], small: int) -> list[Seat]:
    """`others` begins on the big blind's left. An owed blind may be posted only from some of those places."""
    button = max((at for at, it in enumerate(others) if not it.owes_blind and it.number != small), default=0)
    # The first would pay twice running, and those past the button would take it from whoever is due it.
    may_post = others[1:button]
    return [it for it in others if not it.owes_blind or (it in may_post and not it.wait_for_blind)]


def _from_left_of_last(table: Table) -> list[Seat]:
    """Every line of the ledger, since the last big blind may have left."""
    assert table.big_blind is not None
    lines = {seat.number: seat for seat in table.seats}
    return [lines[number] for number in from_left_of(list(lines), table.big_blind)]


def missed_by(table: Table, blinds: Blinds) -> list[Seat]:
    """Those whom a blind passes because they chose to be away. Leaving is no way round it either."""
    *others, last = _from_left_of_last(table)
    passed = others[: [seat.number for seat in others].index(blinds.big)]
    return [seat for seat in (last, *passed) if seat.chips and seat.status != "in" and not seat.waiting]


def record(log: Log, table: Table, players: Sequence[int], blinds: Blinds, missed: Sequence[Seat]) -> Table:
    """Notes where the big blind is now, and who owes one."""
    for seat in table.seats:
        if seat.owes_blind and seat.number in players:
            text = tr("{name} owed a blind, and is dealt in again.", name=seat.in_text)
            log.say(SeatChanged(seat.number, owes_blind=False), text)
            table = table.having(replace(seat, owes_blind=False))
        elif seat.owes_blind and seat.status == "in" and seat.chips:
            text = tr("{name} owes a blind, and waits out this hand.", name=seat.in_text)
            log.say(SeatChanged(seat.number, owes_blind=True), text)
        elif seat in missed and not seat.owes_blind:
            table = table.having(replace(seat, owes_blind=True))
            if seat.status != "left":
                text = tr(
                    "{name} misses a blind, and will post a big blind or wait for it.", name=seat.in_text
                )
                log.say(SeatChanged(seat.number, owes_blind=True), text)
    return replace(table, big_blind=blinds.big)


def after_changing_places(log: Log, before: Table, after: Table, number: int) -> Table:
    """A player who moves further from the big blind owes one, as if it had passed them."""
    seat = after.seat(number)
    if not are_played(after) or after.big_blind is None or seat.owes_blind:
        return after
    if _players_ahead(after, number) <= _players_ahead(before, number):
        return after
    text = tr("{name} has moved away from the big blind, and owes one.", name=seat.in_text)
    log.say(SeatChanged(number, owes_blind=True), text)
    return after.having(replace(seat, owes_blind=True))


def _players_ahead(table: Table, number: int) -> int:
    ahead = takewhile(lambda seat: seat.number != number, _from_left_of_last(table))
    return sum(seat.status == "in" for seat in ahead)


def forgiven(log: Log, table: Table) -> Table:
    for seat in table.seats:
        if seat.owes_blind:
            table = table.having(replace(seat, owes_blind=False))
            text = tr("{name} no longer owes a blind.", name=seat.in_text)
            log.say(SeatChanged(seat.number, owes_blind=False), text, "minor")
    return table
