"""Deals with people who have stopped playing.

`idle_turns` sits them out, and abandons a round in which everyone is idle. `free_idle_seats` removes them.
"""

from msgspec.structs import replace

from croupier_engine.language.translator import tr
from croupier_engine.table.rounds import runner
from croupier_engine.table.rounds.participants import is_broke
from croupier_engine.table.seats import seating
from croupier_engine.table.state.events import SeatChanged, SeatLeft
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Seat, Table

LONGEST_OUT_MS = 5 * 60_000


def after_move(table: Table, mover: int | None) -> Table:
    """Resets the timeout counts after a person's move. `mover` is None if the host moved for no seat."""
    if table.house_timeouts:
        table = replace(table, house_timeouts=0)
    if mover is None or not table.seat(mover).timeouts:
        return table
    return table.having(replace(table.seat(mover), timeouts=0))


def after_timeout(log: Log, table: Table, late: int | None) -> Table:
    """Counts a timeout, and sits out or removes whoever has had too many in a row.

    `late` is None for a deal that anyone could have made. Too many of those make every player idle.
    """
    if not (most := table.settings.idle_turns):
        return table
    if late is None:
        table = replace(table, house_timeouts=table.house_timeouts + 1)
        for seat in _people(table) if table.house_timeouts >= most else ():
            table = _set_timeouts(log, table, seat, most, most)
    else:
        table = _set_timeouts(log, table, table.seat(late), table.seat(late).timeouts + 1, most)
    table = _abandon_if_deserted(log, table)
    for seat in _people(table) if table.settings.free_idle_seats else ():
        if seat.timeouts >= most:
            table = _remove(log, table, seat.number)
    return table


def note_who_is_out(now: int, table: Table) -> Table:
    """Records when each seat began to sit out or ran out of chips. Such seats have no turns to miss."""
    for seat in table.seats:
        is_out = table.settings.free_idle_seats and _is_out(table, seat)
        if is_out != (seat.out_since is not None):
            table = table.having(replace(seat, out_since=now if is_out else None))
    return table


def removal_time(seat: Seat) -> int | None:
    return None if seat.out_since is None else seat.out_since + LONGEST_OUT_MS


def remove_long_absent(log: Log, table: Table) -> Table:
    for seat in table.seats:
        if (at := removal_time(seat)) is not None and log.with_grace(at) <= log.now:
            table = _remove(log, table, seat.number)
    return table


def _is_out(table: Table, seat: Seat) -> bool:
    if seat.bot or seat.status == "left" or (table.playing and table.playing.includes(seat.number)):
        return False
    return is_broke(table, seat) or (seat.status == "sitting_out" and not seat.waiting)


def _remove(log: Log, table: Table, number: int) -> Table:
    seat = table.seat(number)
    text = tr("{name} seems to be away, and leaves the table.", name=seat.in_text)
    log.say(SeatLeft(number, kicked=True, idle=True), text)
    return seating.vacate(log, table, seat)


def _abandon_if_deserted(log: Log, table: Table) -> Table:
    current, most, people = table.playing, table.settings.idle_turns, _people(table)
    is_deserted = most and people and all(seat.timeouts >= most for seat in people)
    # Otherwise a player could get a wager back by walking away.
    if current and is_deserted and not table.wagering:
        return replace(runner.abandon(log, table, current), house_timeouts=0)
    return table


def _set_timeouts(log: Log, table: Table, seat: Seat, timeouts: int, most: int) -> Table:
    seat = replace(seat, timeouts=timeouts)
    if timeouts >= most and seat.status == "in" and not table.settings.free_idle_seats:
        seat = replace(seat, status="sitting_out")
        text = tr("{name} seems to be away, and sits out from the next round.", name=seat.in_text)
        log.say(SeatChanged(seat.number, status=seat.status), text)
    return table.having(seat)


def _people(table: Table) -> list[Seat]:
    last = table.round
    return [seat for seat in table.present if last and last.includes(seat.number) and not seat.bot]
