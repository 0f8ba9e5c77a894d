"""Refuses, before serving, a Redis that could not keep the promises."""

from typing import Any

from redis import exceptions

from croupier.config import OLDEST_REDIS, CannotStart
from croupier.store.link import FAILURES
from croupier.store.topology import Topology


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
    except exceptions.AuthenticationError:
        raise CannotStart(f"Redis at {topology} refused the user name or password in the URL.") from None
    except FAILURES as error:
        raise CannotStart(f"Cannot reach Redis at {topology}: {' '.join(str(error).split())}") from None

    for info in servers:
        version = str(info["redis_version"])
        if int(version.partition(".")[0]) < OLDEST_REDIS:
            raise CannotStart(f"Redis at {topology} is version {version}. Use {OLDEST_REDIS} or later.")
        if info.get("maxmemory") and info["maxmemory_policy"] != "noeviction":
            raise CannotStart(
                f"Redis at {topology} may evict tables. Set its maxmemory-policy to noeviction."
            )
        mode = info.get("redis_mode") or info.get("server_mode")
        if topology.kind == "single" and mode in ("cluster", "sentinel"):
            raise CannotStart(f"Redis at {topology} is in {mode} mode. Use a redis+{mode}:// URL.")


def _servers(topology: Topology) -> list[Any]:
    if topology.kind != "cluster":
        with topology.primary() as primary:
            return [primary.info()]
    with topology.cluster() as cluster:
        return [cluster.get_redis_connection(node).info() for node in cluster.get_primaries()]
