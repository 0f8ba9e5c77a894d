"""What a commit or a deletion also writes when its table is an app's: indexes, a note and a delivery."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from croupier.apps.webhooks.outbox import outbox_ms
from croupier.config.settings import Config
from croupier.redis import keys
from croupier.redis.calls import Call
from croupier.redis.topology import Topology
from croupier.store import indexes
from croupier.store.indexes import Index
from croupier.store.records import Snapshot

_MATCH_KEY_LASTS_MS = 24 * 3600 * 1000


class Match(NamedTuple):
    """What a quick match adds to its commit."""

    request: Index  # which the table joins, so that a retry finds it
    guards: Sequence[tuple[Index, int]]  # the most entries that each may have


class AppWrites:
    def __init__(self, topology: Topology, config: Config, *, is_server: bool = True) -> None:
        """An operator's shell may lack the server's settings. So what is written from there never trims a
        feed, and always goes in the outbox."""
        self._topology, self._is_server, self._outbox_ms = topology, is_server, outbox_ms(config)
        # An app that is not declared here yet may have a webhook, and this server's clock serves its tables.
        self._without_webhooks = {app.name for app in config.apps if not app.webhook_url}
        self._feed_length = max(config.feed_changes // len(keys.SHARDS), 1)
        self._feed_ms = 1000 * config.feed_seconds

    def add_commit(self, call: Call, before: Snapshot | None, after: Snapshot, match: Match | None) -> None:
        app, shard = after.record.app or "", keys.shard_of(after.table.id)
        old, new = before.indexes if before else frozenset(), after.indexes
        is_renewal = not before or before.record.indexed_until != after.record.indexed_until
        if is_renewal or match or new != old:
            self._add_indexes(call, after, new if is_renewal else new - old, old - new)
        if match:
            call.set_keys(request=keys.index(shard, app, match.request))
            record = after.record
            call.set(request_until=min(record.expires_at, record.changed_at + _MATCH_KEY_LASTS_MS))
            call.set_key_list("guards", (keys.index(shard, app, index) for index, _ in match.guards))
            call.set_list("guard_sizes", (size for _, size in match.guards))
        call.set(first_seq=(before.table.version if before else 0) + 1)
        self._add_news(call, app, shard)

    def add_deletion(self, call: Call, table_id: str, app: str, last: Snapshot | None) -> None:
        """Without the `last` snapshot, the table's entries are left to be pruned."""
        if last:
            self._add_indexes(call, last, (), last.indexes)
        self._add_news(call, app, keys.shard_of(table_id))

    def _add_indexes(
        self, call: Call, of: Snapshot, joined: Collection[Index], left: Collection[Index]
    ) -> None:
        app, shard = of.record.app or "", keys.shard_of(of.table.id)
        call.set(
            member=indexes.member(of.record.created_at, of.table.id),
            indexed_until=of.record.indexed_until,
            table_prefix=keys.table_prefix(shard),
        )
        call.set_key_list("indexes_joined", (keys.index(shard, app, index) for index in joined))
        call.set_key_list("indexes_left", (keys.index(shard, app, index) for index in left))

    def _add_news(self, call: Call, app: str, shard: str) -> None:
        call.set_keys(**keys.of_app(shard, app, "feed", "feed_count"))
        call.set(feed_ms=self._feed_ms, app_channel=self._topology.app_channel(app))
        if self._is_server:
            call.set(feed_length=self._feed_length)
        if app not in self._without_webhooks or not self._is_server:
            call.set(outbox_ms=self._outbox_ms)
            call.set_keys(**keys.of_app(shard, app, *keys.OUTBOX))
