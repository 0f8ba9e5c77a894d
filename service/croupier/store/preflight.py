"""Refuses, before serving, a Redis that could not keep the promises."""

from contextlib import suppress
from typing import Any

from redis import exceptions

from croupier.config import OLDEST_REDIS, CannotStart
from croupier.store.topology import FAILURES, Topology, ask


def check_redis(url: str) -> None:
    topology = Topology(url)
    try:
        servers = _servers(topology)
    except (ValueError, TypeError):
        # The cause could quote the URL, password and all.
        raise CannotStart(
            "The Redis URL is not valid. Write it as redis://:PASSWORD@HOST:PORT/0, with the password"
            " percent-encoded; rediss, unix, redis+cluster and redis+sentinel are the other schemes."
        ) from None
    except FAILURES as error:
        if any(isinstance(cause, exceptions.AuthenticationError) for cause in (error, error.__cause__)):
            raise CannotStart(f"Redis at {topology} refused the user name or password in the URL.") from None
        raise CannotStart(f"Cannot reach Redis at {topology}: {' '.join(str(error).split())}") from None

    for info in servers:
        version = str(info["redis_version"])
        if int(version.partition(".")[0]) < OLDEST_REDIS:
            raise CannotStart(f"Redis at {topology} is version {version}. Use {OLDEST_REDIS} or later.")
        if int(info.get("maxmemory", 0)) and info["maxmemory_policy"] != "noeviction":
            raise CannotStart(
                f"Redis at {topology} may evict tables. Set its maxmemory-policy to noeviction."
            )
        mode = info.get("redis_mode") or info.get("server_mode")
        if topology.kind == "single" and mode in ("cluster", "sentinel"):
            raise CannotStart(f"Redis at {topology} is in {mode} mode. Use a redis+{mode}:// URL.")


def _servers(topology: Topology) -> list[Any]:
    if topology.kind != "cluster":
        lines = ask(topology.connection(), "INFO").decode(errors="replace").splitlines()
        return [dict(line.split(":", 1) for line in lines if ":" in line)]
    cluster: Any = topology.cluster()
    servers = []
    for node in cluster.get_primaries():
        with suppress(exceptions.ConnectionError, exceptions.TimeoutError):  # the others can still serve
            servers.append(cluster.get_redis_connection(node).info())
    return servers
