"""What a commit or a deletion also writes for an app's table: its indexes, its feed and its outbox.

These are arguments for `lua/for_apps.lua`, which runs inside the same script so that no change is missed.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from croupier.config.settings import Config
from croupier.redis import keys
from croupier.redis.topology import Topology
from croupier.store import indexes
from croupier.store.indexes import Index
from croupier.store.records import Snapshot

WEBHOOK_PATIENCE_MS = 24 * 3600 * 1000  # for which a failing delivery is retried
_MATCH_KEY_LASTS_MS = 24 * 3600 * 1000


class Match(NamedTuple):
    """What a quick match adds to its commit."""

    request: Index  # the table is added to this index, so that a retry of the request finds it
    guards: Sequence[tuple[Index, int]]  # the commit fails if one of these indexes has grown past its size


def outbox_ms(config: Config) -> int:
    """How long an unattended outbox is kept: longer than its tables, and than any wait for a retry."""
    return 1000 * config.table_ttl_seconds + WEBHOOK_PATIENCE_MS


class AppWrites:
    def __init__(self, topology: Topology, config: Config, *, is_server: bool = True) -> None:
        """`is_server` is false for `croupier tables`, which may lack the apps' settings. It then never trims
        a feed, and always queues a webhook."""
        self._topology, self._is_server, self._outbox_ms = topology, is_server, outbox_ms(config)
        # Any other app gets an outbox, since it may have a webhook that only other servers know of.
        self._without_webhooks = {app.name for app in config.apps if not app.webhook_url}
        self._feed_length = max(config.feed_changes // len(keys.SHARDS), 1)
        self._feed_ms = 1000 * config.feed_seconds

    def for_commit(self, before: Snapshot | None, after: Snapshot, match: Match | None) -> dict[str, Any]:
        record, app, shard = after.record, after.record.app or "", keys.shard_of(after.table.id)
        arguments = self._for_feed_and_outbox(app, shard)
        arguments.update(first_seq=(before.table.version if before else 0) + 1)
        old, new = before.indexes if before else frozenset(), after.indexes
        is_renewal = not before or before.record.indexed_until != record.indexed_until
        if is_renewal or match or new != old:
            arguments |= _for_indexes(after, new if is_renewal else new - old, old - new)
        if match:
            arguments.update(
                request=keys.index(shard, app, match.request),
                request_until=min(record.expires_at, record.changed_at + _MATCH_KEY_LASTS_MS),
                guards=[keys.index(shard, app, index) for index, _ in match.guards],
                guard_sizes=[size for _, size in match.guards],
            )
        return arguments

    def for_deletion(self, table_id: str, app: str, last: Snapshot | None) -> dict[str, Any]:
        """A corrupt table has no `last` snapshot, so its index entries are left to be pruned later."""
        arguments = self._for_feed_and_outbox(app, keys.shard_of(table_id))
        return arguments | _for_indexes(last, (), last.indexes) if last else arguments

    def _for_feed_and_outbox(self, app: str, shard: str) -> dict[str, Any]:
        arguments: dict[str, Any] = keys.of_app(shard, app, "feed", "feed_count")
        arguments.update(feed_ms=self._feed_ms, app_channel=self._topology.app_channel(app))
        if self._is_server:
            arguments.update(feed_length=self._feed_length)
        if app not in self._without_webhooks or not self._is_server:
            arguments.update(keys.of_app(shard, app, *keys.OUTBOX), outbox_ms=self._outbox_ms)
        return arguments


def _for_indexes(of: Snapshot, joined: Collection[Index], left: Collection[Index]) -> dict[str, Any]:
    app, shard = of.record.app or "", keys.shard_of(of.table.id)
    return {
        "member": indexes.member(of.record.created_at, of.table.id),
        "indexed_until": of.record.indexed_until,
        "table_prefix": keys.table_prefix(shard),
        "indexes_joined": [keys.index(shard, app, index) for index in joined],
        "indexes_left": [keys.index(shard, app, index) for index in left],
    }
