"""Lists an app's tables. An index may be out of date, so each table that it names is loaded and checked."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Annotated, TypeVar

from croupier.apps.reads import AppReads
from croupier.config.apps import App
from croupier.errors import is_gone_or_corrupt
from croupier.greenlets import side_by_side
from croupier.store import indexes
from croupier.store.indexes import Index
from croupier.store.records import Snapshot
from croupier.store.store import Store
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Shape
from croupier_engine.table.state.model import Status
from croupier_engine.table.state.requests import GameId
from croupier_engine.table.views.table_view import as_time

T = TypeVar("T")
FILTERS = ("external_id", "player", "pool", "status", "game")  # the likeliest to narrow a search first
_MOST_EXAMINED = 1000  # for one page


class TableEntry(Shape, frozen=True, kw_only=True):
    """One of an app's tables, in short."""

    id: Annotated[str, "Its id."]
    game: Annotated[GameId, "The game being played, or to be played next."]
    status: Annotated[Status, "`waiting` for the first round, `playing` one, or `finished` with the last."]
    version: Annotated[int, "The `seq` of its latest event."]
    round: Annotated[int, "The number of the current or last round; 0 before the first."]
    players: Annotated[int, "How many seats are present, bots included."]
    join_code: Annotated[str, "What newcomers send to `/v1/join`."]
    created_at: Annotated[datetime, "When it was created."]
    expires_at: Annotated[datetime, "When it is deleted, unless it changes before then."]
    external_id: Annotated[str | None, "Your app's own id for it."] = None
    metadata: Annotated[str | None, "The text that you keep with it."] = None
    pool: Annotated[str | None, "The pool, if a quick match opened it."] = None


class TableList(Shape, frozen=True):
    """Some of an app's tables."""

    tables: Annotated[list[TableEntry], "Newest first."]
    next_cursor: Annotated[
        str | None, "What to send as `cursor` for older ones. Absent on the last page."
    ] = None


class Listing:
    def __init__(self, store: Store, reads: AppReads) -> None:
        self._store, self._reads = store, reads

    def page(self, app: App, filters: dict[str, str], cursor: str | None, limit: int) -> TableList:
        wanted = [Index(name, filters[name]) for name in FILTERS if name in filters] or [indexes.ALL]
        entries: list[TableEntry] = []
        for examined, (member, snapshot) in enumerate(self._newest_first(app, wanted[0], cursor, limit + 1)):
            fits = snapshot is not None and snapshot.indexes.issuperset(wanted)
            if (fits and len(entries) == limit) or examined == _MOST_EXAMINED:
                return TableList(entries, cursor)
            entries += [_entry(snapshot)] if snapshot and fits else []
            cursor = member
        return TableList(entries)

    def _newest_first(
        self, app: App, index: Index, before: str | None, batch: int
    ) -> Iterator[tuple[str, Snapshot | None]]:
        def load(member: str) -> Snapshot | None:
            return table_in(self._reads, app, index, member, self._store.outline)

        while members := self._reads.newest(app.name, index, before, batch):
            yield from zip(members, side_by_side(load, members), strict=True)
            if len(members) < batch:
                return
            before, batch = members[-1], max(batch, 50)


def table_in(reads: AppReads, app: App, index: Index, member: str, load: Callable[[str], T]) -> T | None:
    """Loads the table that an index names. If it has expired or is corrupt, prunes it and returns None."""
    try:
        return load(indexes.table_id_of(member))
    except Refusal as refusal:
        if not is_gone_or_corrupt(refusal):
            raise
    reads.prune(app.name, index, member)
    return None


def _entry(snapshot: Snapshot) -> TableEntry:
    table, record = snapshot.table, snapshot.record
    return TableEntry(
        id=table.id,
        game=table.game,
        status=table.status,
        version=table.version,
        round=table.rounds,
        players=len(table.present),
        join_code=table.join_code,
        created_at=as_time(record.created_at),
        expires_at=as_time(record.expires_at),
        external_id=table.external_id,
        metadata=table.metadata,
        pool=record.pool,
    )
