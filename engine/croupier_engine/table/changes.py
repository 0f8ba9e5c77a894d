"""Every change that can be made to a table. Each is followed by whatever the server then does itself."""

from collections.abc import Callable
from typing import Concatenate, NamedTuple, ParamSpec

from msgspec.structs import replace

from croupier_engine.events import Event
from croupier_engine.table import automatic, seats, setup, turns
from croupier_engine.table.log import Log
from croupier_engine.table.model import Table

P = ParamSpec("P")


class Outcome(NamedTuple):
    table: Table
    events: list[Event]  # none if nothing changed
    due: int | None  # when to call `tick`


def _change(step: Callable[Concatenate[Log, P], Table]) -> Callable[Concatenate[int, P], Outcome]:
    def change(now: int, /, *args: P.args, **kwargs: P.kwargs) -> Outcome:
        log = Log(now)
        return _finished(log, step(log, *args, **kwargs), timeouts=False)

    return change


def _finished(log: Log, table: Table, timeouts: bool) -> Outcome:
    table, due = automatic.advance(log, table, timeouts=timeouts)
    return Outcome(replace(table, version=table.version + len(log.events)), log.events, due)


def tick(now: int, table: Table) -> Outcome:
    return _finished(Log(now), table, timeouts=True)


create_table = _change(setup.create)
change_table = _change(setup.change)
add_seat = _change(seats.add)
join = _change(seats.join)
change_seat = _change(seats.change)
remove_seat = _change(seats.remove)
take_over_seat = _change(seats.take_over)
act = _change(turns.act)
