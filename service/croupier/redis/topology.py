"""Connections to one Redis, a Sentinel's primary or a Cluster."""

import random
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import Any

import gevent
from gevent.lock import BoundedSemaphore
from redis import RedisCluster, exceptions
from redis.cluster import ClusterNode, get_node_name
from redis.connection import Connection, SSLConnection

from croupier.redis import keys
from croupier.redis.urls import SENTINEL_SECONDS, Address, RedisUrl, kind_of, location_of, read_url

FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
Place = Address | str | None  # identifies a primary: see `place_of`
_NEVER = 1e9  # seconds; redis-py takes no infinity
_REFRESH_SECONDS = 1  # at least, between two refreshes of the slots


class Topology:
    def __init__(self, url: str) -> None:
        self._text = url
        self._cluster: RedisCluster | None = None
        self._discovering = BoundedSemaphore()
        self._failed: set[Address | None] = set()
        self._may_refresh_at = -inf

    @cached_property
    def kind(self) -> str:
        return kind_of(self._text)

    @cached_property
    def url(self) -> RedisUrl:
        return read_url(self._text)

    @cached_property
    def clock_channel(self) -> str:
        return keys.clock_channel(self.url.options.get("db", 0))

    @cached_property
    def primaries_channel(self) -> str:
        return keys.primaries_channel(self.url.options.get("db", 0))

    def app_channel(self, app: str) -> str:
        return keys.app_channel(self.url.options.get("db", 0), app)

    def __str__(self) -> str:
        return location_of(self._text)

    def cluster(self) -> RedisCluster:
        """The one Cluster client. It is shared because it learns of nodes that can stand in for those in the
        URL."""
        with self._discovering:
            if self._cluster is None:
                options = dict(self.url.options)
                _unopened(options)  # RedisCluster would ignore a misspelt option
                self._cluster = RedisCluster(
                    startup_nodes=[ClusterNode(*address) for address in self.url.addresses],  # type: ignore[no-untyped-call]
                    require_full_coverage=False,
                    dynamic_startup_nodes=False,  # or the URL is forgotten, though every node may move
                    topology_refresh_min_interval=_NEVER,  # see `primary_of`
                    ssl=options.pop("connection_class", None) is SSLConnection,
                    **options,
                )
        return self._cluster

    def note_failure(self, primary: Address | None) -> None:
        self._failed.add(primary)

    def primary_of(self, key: str) -> Address | None:
        """The Cluster's node that holds a key. If that node has failed, the slots are first read again from
        the others.

        redis-py's own refresh would ask the URL's node even if that is the failed one, and would hold up
        whichever command came next, even one for a healthy node.
        """
        primary = self.known_primary_of(key)
        if primary not in self._failed or time.monotonic() < self._may_refresh_at:
            return primary
        cluster: Any = self._cluster
        self._failed.remove(primary)
        self._may_refresh_at = inf
        try:
            with suppress(*FAILURES):
                cluster.nodes_manager.initialize(
                    additional_startup_nodes_info=[(node.host, node.port) for node in cluster.get_nodes()],
                    last_failed_node_name=primary and get_node_name(*primary),
                )
        finally:
            self._may_refresh_at = time.monotonic() + _REFRESH_SECONDS
        return self.known_primary_of(key)

    def known_primary_of(self, key: str) -> Address | None:
        """The Cluster's node that holds a key, as far as is known without asking."""
        if self._cluster is not None:
            with suppress(exceptions.SlotNotCoveredError):
                node = self._cluster.get_node_from_key(key)  # type: ignore[no-untyped-call]
                return node.host, node.port
        return None

    def place_of(self, shard: str) -> Place:
        """Identifies a shard's primary. Shards that are known to share a primary get the same value."""
        return (self.known_primary_of(keys.deadlines(shard)) or shard) if self.kind == "cluster" else None

    def shards_on_same_primary(self, shard: str) -> str:
        """All the shards on the same primary as this one."""
        place = self.place_of(shard)
        return "".join(it for it in keys.SHARDS if self.place_of(it) == place)

    def a_shard_of_each_primary(self) -> dict[Address | None, str]:
        """One shard for each primary, by its address. Outside a Cluster the address is None."""
        if self.kind != "cluster":
            return {None: keys.SHARDS[0]}
        self.cluster()
        shards = random.sample(keys.SHARDS, len(keys.SHARDS))  # so that no one slot's trouble hides a primary
        primaries = {shard: self.known_primary_of(keys.deadlines(shard)) for shard in shards}
        return {primary: shard for shard, primary in primaries.items() if primary}

    def connection(self, address: Address | None = None) -> Any:
        """Opens a new connection. With no address it may be to any node of a Cluster, which suits a
        subscription."""
        if address or self.kind == "single":
            return _open(self.url.options, address)
        if self.kind == "cluster":
            node = random.choice(self.cluster().get_nodes())  # type: ignore[no-untyped-call]
            return _open(self.url.options, (node.host, node.port))
        connection = _open(self.url.options, self._ask_sentinels())
        if ask(connection, "ROLE")[0] != b"master":
            connection.disconnect()
            raise exceptions.ConnectionError("the primary that Sentinel named is a replica")
        return connection

    def watch(self, connection: Any, replaced: Callable[[], None]) -> "gevent.Greenlet[..., None]":
        """Until killed, calls `replaced` if Sentinel names another primary. A replaced one that is still
        alive goes on taking commits for ten seconds or more, and then discards them."""

        def keep_asking() -> None:
            while self.kind == "sentinel":
                gevent.sleep(SENTINEL_SECONDS)
                with suppress(*FAILURES):
                    if self._ask_sentinels() != (connection.host, connection.port):
                        replaced()
                        return

        return gevent.spawn(keep_asking)

    @cached_property
    def _sentinels(self) -> list[Any]:
        """The Sentinels in the order to ask them. One that fails moves to the back."""
        return [_unopened(self.url.sentinel_options or {}, address) for address in self.url.addresses]

    def _ask_sentinels(self) -> Address:
        name, causes = self.url.primary_name, []
        with self._discovering:
            for sentinel in list(self._sentinels):
                try:
                    if address := ask(sentinel, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", name):
                        return address[0].decode(), int(address[1])
                    causes.append(f"Sentinel knows no primary named {name}.")
                except exceptions.AuthenticationError:
                    causes.append("Sentinel refused the URL's sentinel_username or sentinel_password.")
                except FAILURES as error:
                    causes.append(str(error))
                self._sentinels.remove(sentinel)
                self._sentinels.append(sentinel)
        raise exceptions.ConnectionError(" ".join(dict.fromkeys(causes)))


def ask(connection: Any, *command: str | bytes | int) -> Any:
    connection.send_command(*command)
    return connection.read_response()


def _unopened(options: dict[str, Any], address: Address | None = None) -> Any:
    options = options | ({"host": address[0], "port": address[1]} if address else {})
    return options.pop("connection_class", Connection)(**options)


def _open(options: dict[str, Any], address: Address | None = None) -> Any:
    connection = _unopened(options, address)
    connection.connect()
    return connection
