"""Checks at the start that our Redis user may do all that the server needs, by trying each thing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from redis import exceptions

from croupier.redis import keys
from croupier.redis.faults import is_lasting
from croupier.redis.scripts import Argument, encode, script
from croupier.redis.topology import FAILURES, Topology, ask
from croupier.redis.urls import Address

_TRY_COMMANDS = script(__package__, "try_commands")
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


def _try_everything(sender: Any, subscriber: Any, table_id: str, apps: Sequence[str]) -> Iterator[Finding]:
    shard, channel = keys.shard_of(table_id), keys.channel(table_id)
    deafness = _refusal(subscriber, "SUBSCRIBE", channel)

    declared, packed = encode(
        {
            "table": keys.table(table_id),
            "log": keys.log(table_id),
            "deadlines": keys.deadlines(shard),
            "code": keys.code(table_id),
            # Redis checks the user's right to every key that a script is given, used or not.
            "feeds": [keys.of_app(shard, app, "feed")["feed"] for app in apps],
            "id": table_id,
            "channel": channel,
        }
    )
    call: tuple[Argument, ...] = (len(declared), *declared, packed)
    ask(sender, "EVAL", _TRY_COMMANDS.source, *call)
    refused = dict.fromkeys(name.decode() for name in ask(sender, "EVALSHA", _TRY_COMMANDS.sha, *call))
    if refused:  # Redis cannot undo a script, so a refused command would leave a commit half written
        yield Finding(f"refuses {', '.join(refused)} on Croupier's keys or channels. {_ADVICE}", fatal=True)

    if not deafness and not _hears(subscriber):
        deafness = "nothing was delivered"
    if deafness:
        text = "gives no subscription, so streams will be late and deadlines polled for"
        yield Finding(f"{text}: {deafness}. {_ADVICE}")
    elif refusal := _refusal(subscriber, "UNSUBSCRIBE", channel) or _refusal(sender, "PING"):
        yield Finding(f"will have its subscriptions opened again and again: {refusal}. {_ADVICE}")


def _refusal(connection: Any, *command: str) -> str | None:
    try:
        ask(connection, *command)
    except exceptions.ResponseError as error:
        return str(error)
    return None


def _hears(subscriber: Any) -> bool:
    """Whether both messages arrive. The script, which publishes one, was run twice."""
    with suppress(exceptions.TimeoutError):
        return all(subscriber.read_response()[0] == b"message" for _ in range(2))
    return False
