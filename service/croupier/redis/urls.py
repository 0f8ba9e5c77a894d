"""What a Redis URL says: the kind of deployment, where it is, and how to connect."""

import inspect
import re
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from redis.backoff import NoBackoff
from redis.connection import AbstractConnection, parse_url
from redis.retry import Retry

PATIENCE_SECONDS = 2.0
SENTINEL_SECONDS = 0.5  # between questions, and for an answer: a dead one must leave time to ask the next
_SCHEME = re.compile(r"(?:redis|valkey)(?P<tls>s?)(?:\+(?P<kind>cluster|sentinel))?")
_PATHS = {"single": r"/?\d*", "cluster": r"/?0?", "sentinel": r"/([^/]+)/?(\d*)"}
_DEFAULTS: dict[str, Any] = {
    "protocol": 2,
    "driver_info": None,  # or each connection costs two more commands, which an ACL may refuse
    "socket_timeout": PATIENCE_SECONDS,
    "socket_connect_timeout": PATIENCE_SECONDS,
    # redis-py would otherwise retry by itself, for longer than a caller is promised to wait.
    "retry": Retry(NoBackoff(), 0),
}

# A URL is often shared with other programs, whose options say how to decode replies, retry and pool
# connections. Those are for Croupier to decide. A name that redis-py does not know is still an error.
_HONOURED = {"db", "username", "password", "client_name"}
_HONOURED |= {"socket_timeout", "socket_connect_timeout", "socket_read_size"}
_IGNORED = set(inspect.signature(AbstractConnection).parameters) - _HONOURED
_IGNORED |= {"max_connections", "timeout", "socket_keepalive_options", "socket_type"}

Address = tuple[str, int]


class RedisUrl(NamedTuple):
    options: dict[str, Any]  # for a connection
    ignored: list[str]
    addresses: list[Address]  # of Sentinels, or of a Cluster's nodes
    primary_name: str = ""
    sentinel_options: dict[str, Any] | None = None


def kind_of(text: str) -> str:
    scheme = _SCHEME.fullmatch(urlsplit(text).scheme)
    return (scheme and scheme["kind"]) or "single"


def location_of(text: str) -> str:
    """The URL's hosts or path, without its password or options, so that it is safe to print."""
    url = urlsplit(text)
    return url.path if url.scheme == "unix" else url.netloc.rpartition("@")[2]


def read_url(text: str) -> RedisUrl:
    """Raises ValueError, whose text may quote the URL."""
    url, kind = urlsplit(text), kind_of(text)
    if url.scheme == "unix":
        return RedisUrl(*_options(text), [])
    scheme, path = _SCHEME.fullmatch(url.scheme), re.fullmatch(_PATHS[kind], url.path)
    # A raw / ? or # in a password ends the host early, and the rest would be shown as an address.
    if not scheme or not path or url.fragment or "@" in url.path + url.query:
        raise ValueError("a misplaced part")
    if kind == "single":
        return RedisUrl(*_options(f"redis{scheme['tls']}:{text.partition(':')[2]}"), [])

    login, at, hosts = url.netloc.rpartition("@")
    options, ignored = _options(f"redis{scheme['tls']}://{login}{at}?{url.query}")
    port = 26379 if kind == "sentinel" else 6379
    nodes = [urlsplit(f"//{host}") for host in hosts.split(",")]
    addresses = [(node.hostname or "localhost", node.port or port) for node in nodes]
    if kind == "cluster":
        return RedisUrl(options, ignored, addresses)

    own = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    own |= {"db": 0, "socket_timeout": SENTINEL_SECONDS, "socket_connect_timeout": SENTINEL_SECONDS}
    return RedisUrl({"db": int(path[2] or 0)} | options, ignored, addresses, unquote(path[1]), options | own)


def _options(text: str) -> tuple[dict[str, Any], list[str]]:
    given: dict[str, Any] = parse_url(text)  # type: ignore[no-untyped-call]
    kept = {name: value for name, value in given.items() if name not in _IGNORED}
    return _DEFAULTS | kept, sorted(given.keys() & _IGNORED)
