"""Refuses, before serving, a Redis that could not keep the promises, and warns of one that may not."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from redis import exceptions

from croupier.config.settings import OLDEST_REDIS, Config
from croupier.config.variables import CannotStart
from croupier.health.permissions import Finding, check_permissions
from croupier.monitoring.logs import log
from croupier.redis.faults import is_lasting
from croupier.redis.topology import FAILURES, Topology, ask

Info = dict[str, str]
# What OpenSSL says of a certificate that only the strict checks of Python 3.13 and later refuse.
_ONLY_STRICTLY_WRONG = re.compile(
    "Missing (Authority|Subject) Key Identifier|CA cert (does not include|not marked)"
)


def check_redis(config: Config) -> None:
    topology = Topology(config.redis_url or "")
    with errors_in_one_line(topology):
        findings = dict.fromkeys(_findings(topology, config))

    for finding in findings:
        if finding.fatal:
            raise CannotStart(f"Redis at {topology} {finding.text}")
    for finding in findings:
        log.warning("Redis at %s %s", topology, finding.text)
    if topology.url.ignored:
        log.warning("These options of the Redis URL are ignored: %s", ", ".join(topology.url.ignored))


@contextmanager
def errors_in_one_line(topology: Topology) -> Iterator[None]:
    """Turns a failure to reach Redis into one line that holds no password."""
    try:
        yield
    except (ValueError, TypeError):
        # The cause could quote the URL, password and all.
        raise CannotStart(
            "The Redis URL is not valid. Write it as redis://:PASSWORD@HOST:PORT/0, with the password"
            " percent-encoded; rediss, valkey, unix, redis+cluster and redis+sentinel are other schemes."
        ) from None
    except FAILURES as error:
        if any(isinstance(cause, exceptions.AuthenticationError) for cause in (error, error.__cause__)):
            raise CannotStart(f"Redis at {topology} refused the user name or password in the URL.") from None
        cause = " ".join(str(error).split())
        if _ONLY_STRICTLY_WRONG.search(cause):
            cause += " To accept it, add ssl_exclude_verify_flags=VERIFY_X509_STRICT to the URL's query."
        raise CannotStart(f"Cannot reach Redis at {topology}: {cause}") from None


def _findings(topology: Topology, config: Config) -> Iterator[Finding]:
    # Without one of a Cluster's primaries, the others can still serve.
    bearable = (exceptions.ConnectionError, exceptions.TimeoutError) if topology.kind == "cluster" else ()
    for address, shard in topology.a_shard_of_each_primary().items():
        with suppress(*bearable):
            connection = topology.connection(address)
            info = _info(connection)
            yield from _version_and_mode(topology, info)
            yield from _eviction(connection, info)
            if 0 < int(info.get("maxmemory", 0)) <= int(info.get("used_memory", 0)):
                yield Finding("is full, so changes get a 503 for now.")
            yield from check_permissions(topology, address, shard, [app.name for app in config.apps])
            if config.wait_replicas != 0:
                yield from _replication(connection, info, config.wait_replicas)
            if not config.allow_data_loss:
                yield from _persistence(info)


def _version_and_mode(topology: Topology, info: Info) -> Iterator[Finding]:
    version = info.get("redis_version")
    if version and int(version.partition(".")[0]) < OLDEST_REDIS:
        yield Finding(f"is version {version}. Use {OLDEST_REDIS} or later.", fatal=True)
    mode = info.get("redis_mode") or info.get("server_mode")
    if topology.kind == "single" and mode in ("cluster", "sentinel"):
        yield Finding(f"is in {mode} mode. Use a redis+{mode}:// URL.", fatal=True)


def _info(connection: Any) -> Info:
    try:
        lines = ask(connection, "INFO").decode(errors="replace").splitlines()
    except exceptions.ResponseError:
        return {}
    return dict(line.split(":", 1) for line in lines if ":" in line)


def _eviction(connection: Any, info: Info) -> Iterator[Finding]:
    policy = info.get("maxmemory_policy") or _configured_policy(connection)
    if not policy:
        yield Finding("does not tell its maxmemory-policy. Unless that is noeviction, it may evict tables.")
    elif policy != "noeviction":
        # A rented Redis may have a limit that it does not show, or show as 0.
        text = f"may evict tables. Set its maxmemory-policy to noeviction, in place of {policy}."
        yield Finding(text, fatal=int(info.get("maxmemory", 0)) > 0)


def _configured_policy(connection: Any) -> str | None:
    with suppress(*FAILURES):
        if setting := ask(connection, "CONFIG", "GET", "maxmemory-policy"):
            return str(setting[1].decode())
    return None


def _replication(connection: Any, info: Info, strictly: int | None) -> Iterator[Finding]:
    connected = int(info.get("connected_slaves", strictly or 0))
    if strictly and connected < strictly:
        yield Finding(
            f"has {connected} of the {strictly} replicas to wait for, so changes get a 503 for now."
        )
    try:
        ask(connection, "WAIT", 0, 1)
    except exceptions.ResponseError as error:
        if is_lasting(error) and info.get("role") != "slave":
            cure = "Allow it, or set CROUPIER_WAIT_REPLICAS=0 to accept that a failover loses moves"
            text = f"refuses WAIT, which a primary with a replica needs. {cure}: {error}"
            yield Finding(text, fatal=bool(strictly or connected))


def _persistence(info: Info) -> Iterator[Finding]:
    if (info.get("role"), info.get("aof_enabled"), info.get("connected_slaves")) == ("master", "0", "0"):
        yield Finding(
            "has no append-only file and no replica, so a restart would lose tables. Put `appendonly yes` in"
            " its configuration, or set CROUPIER_ALLOW_DATA_LOSS=1 if you mean it.",
            fatal=True,
        )
