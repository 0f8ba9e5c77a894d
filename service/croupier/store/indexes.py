"""The indexes of an app's tables. Each is a sorted set in every shard, which the table's commit updates."""

from typing import NamedTuple

from croupier_engine.table.seats.arrivals import has_room
from croupier_engine.table.state.model import Table

_TIME_DIGITS = 12


class Index(NamedTuple):
    kind: str
    value: str = ""


ALL = Index("all")


def with_room(pool: str) -> Index:
    return Index("room", pool)


def seated_in(pool: str, external_id: str) -> Index:
    return Index("seated", f"{pool}\n{external_id}")


def indexes_of(table: Table, pool: str | None) -> frozenset[Index]:
    """The indexes that a table belongs in. A listing's filters have the same names as their kinds."""
    players = [seat.external_id for seat in table.seats if seat.external_id and seat.status != "left"]
    found = [ALL, Index("game", table.game), Index("status", table.status)]
    found += [Index("player", player) for player in players]
    if table.external_id:
        found.append(Index("external_id", table.external_id))
    if pool:
        found += [Index("pool", pool), *(seated_in(pool, player) for player in players)]
        if has_room(table) and not table.settings.locked:
            found.append(with_room(pool))
    return frozenset(found)


def member(created_at: int, table_id: str) -> str:
    """A table's entry in an index. Entries sort by age, even across shards."""
    return f"{created_at:0{_TIME_DIGITS}x}{table_id}"


def table_id_of(member: str) -> str:
    return member[_TIME_DIGITS:]
