"""`idle_turns`: people who keep running out of time are sat out, and a deserted round is abandoned."""

from msgspec.structs import replace

from croupier_engine.language.voice import tr
from croupier_engine.table import rounds
from croupier_engine.table.events import SeatChanged
from croupier_engine.table.log import Log
from croupier_engine.table.model import Seat, Table


def after_move(table: Table, mover: int | None) -> Table:
    """A person moved, for that seat or as the host for none."""
    if table.house_timeouts:
        table = replace(table, house_timeouts=0)
    if mover is None or not table.seat(mover).timeouts:
        return table
    return table.having(replace(table.seat(mover), timeouts=0))


def after_timeout(log: Log, table: Table, late: int | None) -> Table:
    """With no `late` seat, anyone could have dealt, and enough of those in a row make everyone idle."""
    if not (most := table.settings.idle_turns):
        return table
    if late is None:
        table = replace(table, house_timeouts=table.house_timeouts + 1)
        for seat in _people(table) if table.house_timeouts >= most else ():
            table = _counted(log, table, seat, most, most)
    else:
        table = _counted(log, table, table.seat(late), table.seat(late).timeouts + 1, most)
    return _unless_deserted(log, table)


def _unless_deserted(log: Log, table: Table) -> Table:
    current, most, people = table.playing, table.settings.idle_turns, _people(table)
    if current and most and people and all(seat.timeouts >= most for seat in people):
        return replace(rounds.abandon(log, table, current), house_timeouts=0)
    return table


def _counted(log: Log, table: Table, seat: Seat, timeouts: int, most: int) -> Table:
    seat = replace(seat, timeouts=timeouts)
    if timeouts >= most and seat.status == "in":
        seat = replace(seat, status="sitting_out")
        text = tr("{name} seems to be away, and sits out from the next round.", name=seat.in_text)
        log.say(SeatChanged(seat.number, status=seat.status), text)
    return table.having(seat)


def _people(table: Table) -> list[Seat]:
    last = table.round
    return [seat for seat in table.present if last and last.includes(seat.number) and not seat.bot]
