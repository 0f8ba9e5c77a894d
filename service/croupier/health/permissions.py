"""Proves at start that a Redis runs scripts, publishes and delivers, by having it do so."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from redis import exceptions

from croupier.redis import keys
from croupier.redis.faults import is_lasting
from croupier.redis.topology import FAILURES, Topology, ask
from croupier.redis.urls import Address
from croupier.store.scripts import script

_TRY_COMMANDS = script("health/try_commands")
# Without any one of these, no table can be created.
_ESSENTIAL = {"TIME", "EXISTS", "GET", "SET", "HMGET", "HSET", "RPUSH", "ZREM", "PEXPIREAT", "PUBLISH"}
# An app's commit writes its table first, so a command refused after that would leave it half made.
_APPS_SCRIPTS = (
    script("delete", "for_apps"),
    *map(script, ("apps/feed_page", "apps/webhooks/claim", "apps/webhooks/settle")),
)
_ESSENTIAL_TO_APPS = {name for it in _APPS_SCRIPTS for name in re.findall(r"\.call\('(\w+)'", it.source)}
_ADVICE = "The ACL line in docs/operating/redis.md grants all that Croupier needs."


class Finding(NamedTuple):
    text: str  # follows "Redis at HOST"
    fatal: bool = False


def check_permissions(
    topology: Topology, address: Address | None, shard: str, apps: Sequence[str]
) -> Iterator[Finding]:
    table_id = keys.new_table_id(shard)
    try:
        yield from _try_everything(topology.connection(address), topology.connection(address), table_id, apps)
    except FAILURES as error:
        if is_lasting(error):
            yield Finding(f"does not run Croupier's scripts: {error}. {_ADVICE}", fatal=True)
        else:
            yield Finding(f"takes no changes for now, so its permissions were not checked: {error}")


def _try_everything(sender: Any, listener: Any, table_id: str, apps: Sequence[str]) -> Iterator[Finding]:
    shard, channel = keys.shard_of(table_id), keys.channel(table_id)
    deafness = _refusal(listener, "SUBSCRIBE", channel)

    own = keys.table(table_id), keys.log(table_id), keys.deadlines(shard), keys.code(table_id)
    # Redis checks the user's right to every key that a script is given, used or not.
    of_apps = [key for app in apps for key in keys.of_app(shard, app, "feed").values()]
    call: tuple[str | int, ...] = (len(own) + len(of_apps), *own, *of_apps, table_id, channel)
    ask(sender, "EVAL", _TRY_COMMANDS.source, *call)
    refused = dict.fromkeys(name.decode() for name in ask(sender, "EVALSHA", _TRY_COMMANDS.sha, *call))
    if refused:
        text = f"refuses {', '.join(refused)} on Croupier's keys or channels. {_ADVICE}"
        essential = _ESSENTIAL | _ESSENTIAL_TO_APPS if apps else _ESSENTIAL
        yield Finding(text, fatal=not essential.isdisjoint(refused))

    if not deafness and not _hears(listener):
        deafness = "nothing was delivered"
    if deafness:
        text = "gives no subscription, so streams will be late and deadlines polled for"
        yield Finding(f"{text}: {deafness}. {_ADVICE}")
    elif refusal := _refusal(listener, "UNSUBSCRIBE", channel) or _refusal(sender, "PING"):
        yield Finding(f"will have its subscriptions opened again and again: {refusal}. {_ADVICE}")


def _refusal(connection: Any, *command: str) -> str | None:
    try:
        ask(connection, *command)
    except exceptions.ResponseError as error:
        return str(error)
    return None


def _hears(listener: Any) -> bool:
    """The script ran twice."""
    with suppress(exceptions.TimeoutError):
        return all(listener.read_response()[0] == b"message" for _ in range(2))
    return False
