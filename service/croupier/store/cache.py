"""A worker's cache of tables, which lets it decide a move without first reading Redis.

An entry may be out of date. The commit script checks it, and refuses the commit if it is.
"""

import time
from collections import OrderedDict

from croupier.redis import keys
from croupier.store.records import FORMAT, Snapshot

_MOST_BYTES = 4 << 20  # of tables as they are stored; as objects they take about six times that
_PAUSE_SECONDS = 1


class TableCache:
    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._snapshots: OrderedDict[str, Snapshot] = OrderedDict()  # the latest last
        self._bytes = 0
        self._lead: dict[str, float] = {}  # by shard, the milliseconds that Redis's clock is ahead of ours
        self._paused_until = 0.0

    def get(self, table_id: str) -> tuple[Snapshot, int] | None:
        """The table as it was last seen, and an estimate of Redis's time now."""
        snapshot = self._snapshots.get(table_id)
        lead = self._lead.get(keys.shard_of(table_id)) if snapshot else None
        now = time.monotonic()
        if not snapshot or lead is None or snapshot.stored_format != FORMAT or now < self._paused_until:
            return None
        return snapshot, max(int(1000 * now + lead), snapshot.record.changed_at)

    def pause(self) -> None:
        """Skips the cache for a second. Under load, cached commits reach Redis too late and are decided
        twice."""
        self._paused_until = time.monotonic() + _PAUSE_SECONDS

    def keep(self, snapshot: Snapshot) -> None:
        self.forget(snapshot.table.id)
        self._snapshots[snapshot.table.id] = snapshot.with_connected(None)
        self._bytes += len(snapshot.packed)
        while self._bytes > self._most_bytes:
            self.forget(next(iter(self._snapshots)))

    def refresh(self, snapshot: Snapshot) -> None:
        """Takes in another worker's commit, but only for a table that is cached already."""
        if snapshot.table.id in self._snapshots:
            self.keep(snapshot)

    def forget(self, table_id: str) -> None:
        if snapshot := self._snapshots.pop(table_id, None):
            self._bytes -= len(snapshot.packed)

    def set_clock(self, table_id: str, now: int, asked_at: float) -> None:
        """Updates the estimate of Redis's clock, which read `now` at some moment between `asked_at` and this
        call."""
        shard, least, most = keys.shard_of(table_id), now - 1000 * time.monotonic(), now + 1 - 1000 * asked_at
        known = self._lead.get(shard, least)
        self._lead[shard] = max(known, least) if known <= most else least
