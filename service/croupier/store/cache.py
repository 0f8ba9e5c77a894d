"""What a worker remembers, so that it can decide a move without first asking Redis. None of it is trusted."""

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
        self._lead: dict[str, float] = {}  # of Redis's clock over ours, by shard
        self._paused_until = 0.0

    def get(self, table_id: str) -> tuple[Snapshot, int] | None:
        """The table as it was last seen, and what Redis's time should be now."""
        snapshot = self._snapshots.get(table_id)
        lead = self._lead.get(keys.shard_of(table_id)) if snapshot else None
        now = time.monotonic()
        if not snapshot or lead is None or snapshot.stored_format != FORMAT or now < self._paused_until:
            return None
        return snapshot, max(int(1000 * now + lead), snapshot.record.changed_at)

    def pause(self) -> None:
        """A commit reached Redis too late, as in a rush. Others would too, and each be decided twice."""
        self._paused_until = time.monotonic() + _PAUSE_SECONDS

    def keep(self, snapshot: Snapshot) -> None:
        self.forget(snapshot.table.id)
        self._snapshots[snapshot.table.id] = snapshot.without_views()
        self._bytes += len(snapshot.packed)
        while self._bytes > self._most_bytes:
            self.forget(next(iter(self._snapshots)))

    def refresh(self, snapshot: Snapshot) -> None:
        """Keeps another worker's commit only for a table at which this one has been asked to move."""
        if snapshot.table.id in self._snapshots:
            self.keep(snapshot)

    def forget(self, table_id: str) -> None:
        if snapshot := self._snapshots.pop(table_id, None):
            self._bytes -= len(snapshot.packed)

    def set_clock(self, table_id: str, now: int, asked_at: float) -> None:
        """Redis read `now` after `asked_at` and before this moment, so the lead lies between two bounds."""
        shard, least, most = keys.shard_of(table_id), now - 1000 * time.monotonic(), now + 1 - 1000 * asked_at
        known = self._lead.get(shard, least)
        self._lead[shard] = max(known, least) if known <= most else least
