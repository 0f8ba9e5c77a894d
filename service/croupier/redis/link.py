"""How a worker calls Redis: only with scripts, each answered or given up on within two seconds."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import gevent
from gevent.event import AsyncResult
from redis import exceptions

from croupier.config.settings import Config
from croupier.errors import Unavailable
from croupier.monitoring.logs import log
from croupier.redis.faults import NotReplicated, as_refusal, is_lasting, is_of_one_slot
from croupier.redis.keys import SHARDS, shard_of_key
from croupier.redis.outages import Outages
from croupier.redis.patience import STEPS, Patience
from croupier.redis.replicated_senders import REDIRECTS, ReplicatedClusterSender
from croupier.redis.scripts import Argument, Arguments, Script, encode
from croupier.redis.senders import ClusterSender, Command, Pipeline
from croupier.redis.topology import Topology

_REDIRECT_SECONDS, _REDIRECT_STEPS = 0.1, 4  # the pause before a call is redirected, and the patience it uses

Sender = Pipeline | ClusterSender


class Link:
    def __init__(
        self, topology: Topology, config: Config, outages: Outages, sender: Sender | None = None
    ) -> None:
        self.topology, self._shards_apart = topology, topology.kind == "cluster"
        self.sender = sender or (ClusterSender if topology.kind == "cluster" else Pipeline)(topology)
        self._private_folder = config.data_dir if config.is_redis_private else None
        self._complained_at = float("-inf")
        self._patience = Patience()
        self.resendings = 0
        self.outages = outages

    @property
    def groups(self) -> Sequence[str]:
        """The shards, in groups that one script can reach."""
        return SHARDS if self._shards_apart else [SHARDS]

    def run(self, script: Script, /, **arguments: Argument | list[Any] | None) -> Any:
        """Runs a script on the shard of its keys. If the connection breaks, the script is sent once more,
        so every script must be safe to run twice."""
        keys, packed = encode(arguments)
        steps = STEPS
        name: Command = ("EVALSHA", script.sha)
        resent = False
        redirect: Exception | None = None
        while True:
            answer: AsyncResult[Any] = AsyncResult()
            sender = self._sender_for(keys[0])
            sender.send((*name, len(keys), *keys, packed), answer)
            steps = self._patience.wait(answer, steps)
            reply = answer.value
            if not isinstance(reply, Exception):
                return reply
            if not steps:
                raise self._unavailable(redirect or reply, keys[0])
            if isinstance(reply, exceptions.NoScriptError):
                name = ("EVAL", script.source)
            elif isinstance(reply, exceptions.ConnectionError) and not resent:
                resent, self.resendings = True, self.resendings + 1
            elif isinstance(reply, NotReplicated) and sender is not self._sender_for(keys[0], in_doubt=True):
                steps, self.resendings = STEPS, self.resendings + 1  # no replica is needed now
            elif _may_be_redirected(sender, reply) and steps > _REDIRECT_STEPS:
                steps, redirect = steps - _REDIRECT_STEPS, reply
                gevent.sleep(_REDIRECT_SECONDS)
            elif "hash to the same slot" in str(reply):
                self._shards_apart = True  # a rented Redis may be a Cluster behind one address
                raise Unavailable("The store keeps these keys apart.")
            else:
                raise self._unavailable(reply, keys[0])

    def across(
        self,
        script: Script,
        of_shard: Callable[[str], Arguments],
        shards: str = SHARDS,
        /,
        **shared: Argument,
    ) -> dict[str, Any]:
        """Runs a script for many shards, in one call where Redis allows it.

        The script gets each of `of_shard`'s arguments as a list, and returns a list, both with an item for
        each shard. The result is by shard, with an `Unavailable` for each that could not be reached.
        """

        def run(group: str) -> list[Any]:
            each = list(map(of_shard, group))
            lists = {name: [it[name] for it in each] for name in each[0]}
            try:
                return list(self.run(script, **lists, **shared))
            except Unavailable as fault:
                return [fault] * len(group)

        if not self._shards_apart:
            replies = run(shards)
            if not self._shards_apart:
                return dict(zip(shards, replies, strict=True))
        runs = {shard: gevent.spawn(run, shard) for shard in shards}
        return {shard: running.get()[0] for shard, running in runs.items()}

    def _sender_for(self, key: str, *, in_doubt: bool = False) -> Sender:
        return self.sender

    def _unavailable(self, error: Exception, key: str) -> Unavailable:
        if time.monotonic() - self._complained_at > 1:
            self._complained_at = time.monotonic()
            log.warning("Redis failed: %s: %s", type(error).__name__, error)
        shard = shard_of_key(key)
        affected = shard if is_of_one_slot(error) else self.topology.shards_on_same_primary(shard)
        self.outages.note_failure(shard, affected, not is_lasting(error))
        return as_refusal(error, self._private_folder)


def _may_be_redirected(sender: Sender, error: Exception) -> bool:
    return isinstance(sender, ReplicatedClusterSender) and isinstance(error, REDIRECTS)
