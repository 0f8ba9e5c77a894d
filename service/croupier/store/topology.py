"""From a URL to one Redis, a Sentinel's primary or a Cluster."""

import random
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from redis import BlockingConnectionPool, Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import AbstractConnection, SSLConnection, parse_url
from redis.retry import Retry

PATIENCE_SECONDS = 2.0
_SCHEME = re.compile(r"(rediss?)\+(cluster|sentinel)")


@dataclass(frozen=True, repr=False)
class Topology:
    url: str

    @property
    def kind(self) -> str:
        match = _SCHEME.fullmatch(urlsplit(self.url).scheme)
        return match[2] if match else "single"

    def __str__(self) -> str:
        """Where it is, without the password or the options."""
        url = urlsplit(self.url)
        return url.path if url.scheme == "unix" else url.netloc.rpartition("@")[2]

    def cluster(self) -> RedisCluster:
        hosts, _, options = self._parts()
        return RedisCluster(
            startup_nodes=[ClusterNode(*host) for host in hosts],  # type: ignore[no-untyped-call]
            require_full_coverage=False,
            retry=Retry(NoBackoff(), 0),
            **options,
        )

    def primary(self) -> Redis:
        if self.kind == "single":
            return Redis.from_pool(BlockingConnectionPool.from_url(self.url, **_DEFAULTS, retry=_NO_RETRY))
        hosts, path, options = self._parts()
        service, _, database = path.partition("/")
        if not service:
            raise ValueError("a Sentinel URL ends with the primary's name")
        login = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        # A dead Sentinel must leave time to ask the next.
        hurry = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}
        sentinel = Sentinel(hosts, sentinel_kwargs=options | login | hurry, retry=_NO_RETRY, **options)
        primary: Redis = sentinel.master_for(service, db=int(database or 0))
        return primary

    def connection(self) -> AbstractConnection:
        """A new connection of one's own. In a Cluster, every node hears every announcement."""
        if self.kind == "cluster":
            with self.cluster() as cluster:
                node = random.choice(cluster.get_primaries())
                pool = cluster.get_redis_connection(node).connection_pool
        else:
            pool = self.primary().connection_pool
        connection: AbstractConnection = pool.connection_class(**pool.connection_kwargs)
        connection.connect()  # type: ignore[no-untyped-call]
        return connection

    def _parts(self) -> tuple[list[tuple[str, int]], str, dict[str, Any]]:
        url = urlsplit(self.url)
        scheme = url.scheme.partition("+")[0]
        login, at, hosts = url.netloc.rpartition("@")
        options = _DEFAULTS | parse_url(f"{scheme}://{login}{at}?{url.query}")  # type: ignore[no-untyped-call]
        if options.pop("connection_class", None) is SSLConnection:
            options["ssl"] = True
        default_port = 26379 if self.kind == "sentinel" else 6379
        addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
        return [(a.hostname or "localhost", a.port or default_port) for a in addresses], url.path[1:], options


# redis-py would otherwise retry by itself, for longer than a caller is promised to wait.
_NO_RETRY = Retry(NoBackoff(), 0)
_DEFAULTS: dict[str, Any] = {
    "protocol": 2,
    "socket_timeout": PATIENCE_SECONDS,
    "socket_connect_timeout": PATIENCE_SECONDS,
}
