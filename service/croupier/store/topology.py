"""From a URL to one Redis, a Sentinel's primary or a Cluster."""

import random
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

import gevent
from gevent.lock import BoundedSemaphore
from redis import RedisCluster, exceptions
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import Connection, SSLConnection, parse_url
from redis.retry import Retry

PATIENCE_SECONDS = 2.0
FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
_SENTINEL_SECONDS = 0.5  # between questions, and for an answer: a dead one must leave time to ask the next
_SCHEME = re.compile(r"(rediss?)\+(cluster|sentinel)")
_PATHS = {"single": r"/?\d*", "cluster": r"/?0?", "sentinel": r"/([^/]+)/?(\d*)"}
_DEFAULTS: dict[str, Any] = {
    "protocol": 2,
    "socket_timeout": PATIENCE_SECONDS,
    "socket_connect_timeout": PATIENCE_SECONDS,
    # redis-py would otherwise retry by itself, for longer than a caller is promised to wait.
    "retry": Retry(NoBackoff(), 0),
}

Address = tuple[str, int]


class _Parts(NamedTuple):
    options: dict[str, Any]  # for a connection
    addresses: list[Address]  # of Sentinels, or of a Cluster's nodes
    primary_name: str = ""
    sentinel_options: dict[str, Any] | None = None


class Topology:
    def __init__(self, url: str) -> None:
        self._url = url
        self._cluster: RedisCluster | None = None
        self._discovering = BoundedSemaphore()

    @cached_property
    def kind(self) -> str:
        match = _SCHEME.fullmatch(urlsplit(self._url).scheme)
        return match[2] if match else "single"

    def __str__(self) -> str:
        """Where it is, without the password or the options."""
        url = urlsplit(self._url)
        return url.path if url.scheme == "unix" else url.netloc.rpartition("@")[2]

    def cluster(self) -> RedisCluster:
        """Shared, because it learns of nodes that can stand in when those in the URL are gone."""
        with self._discovering:
            if self._cluster is None:
                options = dict(self._parts.options)
                _unopened(options)  # RedisCluster would ignore a misspelt option
                self._cluster = RedisCluster(
                    startup_nodes=[ClusterNode(*address) for address in self._parts.addresses],  # type: ignore[no-untyped-call]
                    require_full_coverage=False,
                    ssl=options.pop("connection_class", None) is SSLConnection,
                    **options,
                )
        return self._cluster

    def connection(self) -> Any:
        """A new connection of one's own. In a Cluster, every node hears every announcement."""
        if self.kind == "single":
            return _open(self._parts.options)
        if self.kind == "cluster":
            node = random.choice(self.cluster().get_nodes())  # type: ignore[no-untyped-call]
            return _open(self._parts.options, (node.host, node.port))
        connection = _open(self._parts.options, self._ask_sentinels())
        if ask(connection, "ROLE")[0] != b"master":
            connection.disconnect()
            raise exceptions.ConnectionError("the primary that Sentinel named is a replica")
        return connection

    def watch(self, connection: Any, replaced: Callable[[], None]) -> "gevent.Greenlet[..., None]":
        """Until killed, calls `replaced` if Sentinel names another primary. A replaced one that is still
        alive goes on taking commits for ten seconds or more, and then discards them."""

        def keep_asking() -> None:
            while self.kind == "sentinel":
                gevent.sleep(_SENTINEL_SECONDS)
                with suppress(*FAILURES):
                    if self._ask_sentinels() != (connection.host, connection.port):
                        replaced()
                        return

        return gevent.spawn(keep_asking)

    @cached_property
    def _sentinels(self) -> list[Any]:
        """One that fails goes to the back."""
        return [_unopened(self._parts.sentinel_options or {}, address) for address in self._parts.addresses]

    def _ask_sentinels(self) -> Address:
        name, causes = self._parts.primary_name, []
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

    @cached_property
    def _parts(self) -> _Parts:
        """Raises ValueError, whose text may quote the URL."""
        url = urlsplit(self._url)
        if url.scheme == "unix":
            return _Parts(_DEFAULTS | parse_url(self._url), [])  # type: ignore[no-untyped-call]
        # A raw / ? or # in a password ends the host early, and the rest would be shown as an address.
        path = re.fullmatch(_PATHS[self.kind], url.path)
        if not path or url.fragment or "@" in url.path + url.query:
            raise ValueError("a misplaced part")
        if self.kind == "single":
            return _Parts(_DEFAULTS | parse_url(self._url), [])  # type: ignore[no-untyped-call]

        login, at, hosts = url.netloc.rpartition("@")
        options = _DEFAULTS | parse_url(f"{url.scheme.partition('+')[0]}://{login}{at}?{url.query}")  # type: ignore[no-untyped-call]
        port = 26379 if self.kind == "sentinel" else 6379
        nodes = [urlsplit(f"//{host}") for host in hosts.split(",")]
        addresses = [(node.hostname or "localhost", node.port or port) for node in nodes]
        if self.kind == "cluster":
            return _Parts(options, addresses)

        own = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        own |= {"db": 0, "socket_timeout": _SENTINEL_SECONDS, "socket_connect_timeout": _SENTINEL_SECONDS}
        return _Parts({"db": int(path[2] or 0)} | options, addresses, unquote(path[1]), options | own)


def ask(connection: Any, *command: str) -> Any:
    connection.send_command(*command)
    return connection.read_response()


def _unopened(options: dict[str, Any], address: Address | None = None) -> Any:
    options = options | ({"host": address[0], "port": address[1]} if address else {})
    return options.pop("connection_class", Connection)(**options)


def _open(options: dict[str, Any], address: Address | None = None) -> Any:
    connection = _unopened(options, address)
    connection.connect()
    return connection
