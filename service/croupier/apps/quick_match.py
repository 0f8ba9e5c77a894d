"""Quick match: seats a stranger at a pool's oldest table that has room, or opens one.

A pool's tables share a shard, so the commit script can check its indexes. It seats someone only if they sit
nowhere else in the pool, and opens a table only if no other has gained room.
"""

import hashlib
from collections.abc import Iterator
from typing import Annotated
from weakref import WeakValueDictionary

from gevent.lock import Semaphore
from msgspec.structs import replace

from croupier.apps import match_settings
from croupier.apps.listing import table_in
from croupier.apps.reads import AppReads
from croupier.config.apps import App
from croupier.errors import AlreadySeated
from croupier.redis import keys
from croupier.referee import commits
from croupier.referee.commits import Commits, Done
from croupier.referee.limits import NEW_TABLES, Limits
from croupier.referee.referee import as_newcomer, new_record, new_table
from croupier.referee.replies import Seated
from croupier.referee.tokens import Requester
from croupier.store import indexes
from croupier.store.app_writes import Match
from croupier.store.indexes import Index
from croupier.store.store import Loaded, Store
from croupier_engine.language.names import ExternalId, Name
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Shape
from croupier_engine.table import changes
from croupier_engine.table.changes import Outcome
from croupier_engine.table.state.callers import HOST, Caller
from croupier_engine.table.state.model import Table
from croupier_engine.table.state.requests import JoinRequest, NewTable, TableChanges

_MOST_TRIED = 50  # tables that have room, but not for this person
_PATIENCE_SECONDS = 5


class MatchRequest(Shape, frozen=True):
    """Someone who wants a game with anyone."""

    pool: Annotated[ExternalId, "Your app's name for those who may be seated together, such as `holdem-en`."]
    name: Annotated[Name, "What the table calls this player."]
    external_id: Annotated[
        ExternalId, "Your app's own id for this person, who has at most one seat in a pool."
    ]
    table: Annotated[
        NewTable,
        "The table to open if none in the pool has room. Unless its `settings` say otherwise, it holds the"
        " game's most players, starts and deals by itself, has a turn clock, frees idle seats, keeps a"
        " returner's score and admits only the app's joins.",
    ]


class QuickMatch:
    def __init__(self, store: Store, reads: AppReads, commits: Commits, limits: Limits) -> None:
        self._store, self._reads, self._commits, self._limits = store, reads, commits, limits
        self._queues: WeakValueDictionary[tuple[str, str], Semaphore] = WeakValueDictionary()

    def match(self, app: App, requester: Requester, request: MatchRequest) -> Seated:
        """Within a worker, calls for one pool take turns, since all but one would lose each race anyway."""
        queue = self._queues.setdefault((app.name, request.pool), Semaphore())
        if not queue.acquire(timeout=_PATIENCE_SECONDS):
            raise commits.too_busy()
        try:
            for _ in commits.attempts():
                if done := self._attempt(_Search(app, requester, request)):
                    return as_newcomer(done, requester)
            raise commits.too_busy()
        finally:
            queue.release()

    def _attempt(self, search: "_Search") -> Done | None:
        requester = search.requester
        for loaded in self._tables(search, search.retries):
            if done := self._commits.replayed(loaded, requester):
                return done
        for loaded in self._tables(search, search.seated):
            # An earlier try of this request may have been committed since the look above.
            if done := self._commits.replayed(loaded, requester):
                return done
            raise AlreadySeated(loaded.snapshot.table.id, loaded.snapshot.table.settings.language)

        guards, passed_over = [(search.seated, 0)], 0
        for loaded in self._tables(search, search.with_room):
            if loaded.snapshot.record.lacks_match_settings and self._add_missing_settings(search, loaded):
                return None
            try:
                return self._commits.attempt(
                    loaded, requester, search.join, match=Match(search.retries, guards)
                )
            except Refusal as refusal:
                if refusal.code in ("table_full", "table_locked", "already_seated"):
                    return None  # it has just changed
                if refusal.code not in ("banned", "name_taken", "rate_limited"):
                    raise
                passed_over += 1
        if passed_over < _MOST_TRIED:
            guards.append((search.with_room, passed_over))
        return self._open(search, Match(search.retries, guards))

    def _add_missing_settings(self, search: "_Search", loaded: Loaded) -> bool:
        """Gives a table from before format 3 the present defaults, and returns whether that changed it."""
        snapshot = loaded.snapshot
        snapshot.record = replace(snapshot.record, lacks_match_settings=False)
        if settings := match_settings.missing(snapshot.table, search.request.table):

            def decide(now: int, table: Table, caller: Caller) -> Outcome:
                return changes.change_table(now, table, HOST, TableChanges(settings=settings))

            self._commits.attempt(loaded, commits.by_the_clock(), decide, limited=False)
        return bool(settings)

    def _open(self, search: "_Search", match: Match) -> Done | None:
        now = self._store.time_of(search.shard)
        asked = search.request.table
        as_asked = new_table(now, search.requester, asked, search.shard).table
        opened = new_table(now, search.requester, match_settings.completed(as_asked, asked), search.shard)
        outcome = opened.then(search.join(now, opened.table))
        self._limits.check(NEW_TABLES, search.app, add=True)
        record = new_record(now, search.requester, pool=search.request.pool)
        return self._commits.open(record, search.requester, outcome, match)

    def _tables(self, search: "_Search", index: Index) -> Iterator[Loaded]:
        def load(table_id: str) -> Loaded:
            return self._commits.load(table_id, search.requester)

        for member in self._reads.oldest(search.app.name, index, search.shard, _MOST_TRIED):
            if loaded := table_in(self._reads, search.app, index, member, load):
                yield loaded


class _Search:
    def __init__(self, app: App, requester: Requester, request: MatchRequest) -> None:
        self.app, self.requester, self.request = app, requester, request
        self.shard = keys.shard_for(hashlib.sha256(f"{app.name}\n{request.pool}".encode()).digest())
        self.retries = Index("request", requester.key_digest.hex())
        self.seated = indexes.seated_in(request.pool, request.external_id)
        self.with_room = indexes.with_room(request.pool)

    def join(self, now: int, table: Table, caller: Caller | None = None) -> Outcome:
        arrival = JoinRequest(table.join_code, self.request.name, self.request.external_id)
        return changes.join(now, table, arrival, by_app=True)
