"""The one way that a worker calls Redis: scripts only, each answered or given up on within two seconds."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import gevent
from gevent.event import AsyncResult
from redis import exceptions

from croupier.errors import Declined, Unavailable
from croupier.logs import log
from croupier.store.keys import SHARDS
from croupier.store.replicated import REDIRECTS, NotReplicated, ReplicatedClusterSender, ReplicatedPipeline
from croupier.store.scripts import Script
from croupier.store.senders import Argument, ClusterSender, Command, Pipeline
from croupier.store.topology import Topology
from croupier.store.urls import PATIENCE_SECONDS

# Patience is spent in short waits, each ending at the back of the worker's queue. Otherwise a worker
# that was busy with a rush of requests would blame Redis for its own delay.
_WAITS = 10
_REDIRECT_SECONDS = 0.1


class Link:
    def __init__(self, topology: Topology, replicas: int = 0) -> None:
        """With `replicas`, a script is answered only once so many have all that it wrote or read."""
        self.topology = topology
        self._sender = _sender(topology, replicas)
        self._redirects = REDIRECTS if isinstance(self._sender, ReplicatedClusterSender) else ()
        self._complained_at = float("-inf")
        self._shards_apart = topology.kind == "cluster"
        self.resendings = 0

    def waiting_for(self, replicas: int) -> "Link":
        """The link for whatever a change's answer rests on."""
        return Link(self.topology, replicas) if replicas else self

    @property
    def groups(self) -> Sequence[str]:
        """The shards, in groups that one script can reach."""
        return SHARDS if self._shards_apart else [SHARDS]

    def run(self, script: Script, keys: Sequence[str], *args: Argument) -> Any:
        """Every script is safe to run twice, so one whose connection broke is sent once more."""
        patience = iter(range(_WAITS))
        name: Command = ("EVALSHA", script.sha)
        resent = False
        while True:
            answer: AsyncResult[Any] = AsyncResult()
            self._sender.send((*name, len(keys), *keys, *args), answer)
            for _ in patience:
                answer.wait(PATIENCE_SECONDS / _WAITS)
                if answer.ready():
                    break
                gevent.sleep(0)
            if not answer.ready():
                answer.set(exceptions.TimeoutError("no answer in time"))  # so that it is not sent late
            reply = answer.value
            if not isinstance(reply, Exception):
                return reply
            if isinstance(reply, exceptions.NoScriptError):
                name = ("EVAL", script.source)
            elif isinstance(reply, exceptions.ConnectionError) and not resent:
                resent, self.resendings = True, self.resendings + 1
            elif isinstance(reply, self._redirects) and next(patience, None) is not None:
                gevent.sleep(_REDIRECT_SECONDS)
            elif "hash to the same slot" in str(reply):
                self._shards_apart = True  # a rented Redis may be a Cluster behind one address
                raise Unavailable("The store keeps these keys apart.")
            else:
                raise self._unavailable(reply)

    def across(
        self,
        script: Script,
        keys_of: Callable[[str], Sequence[str]],
        *args: Argument,
        each: Callable[[str], Argument] | None = None,
        shards: str = SHARDS,
    ) -> dict[str, Any]:
        """Runs a script that takes any number of shards' keys and gives a reply for each shard. After `args`
        it gets `each` shard's own. Gives the replies by shard, with an `Unavailable` for any that failed."""

        def run(group: str) -> list[Any]:
            own_keys = [key for shard in group for key in keys_of(shard)]
            try:
                return list(self.run(script, own_keys, *args, *(map(each, group) if each else ())))
            except Unavailable as fault:
                return [fault] * len(group)

        if not self._shards_apart:
            replies = run(shards)
            if not self._shards_apart:
                return dict(zip(shards, replies, strict=True))
        runs = {shard: gevent.spawn(run, shard) for shard in shards}
        return {shard: running.get()[0] for shard, running in runs.items()}

    def _unavailable(self, error: Exception) -> Unavailable:
        if time.monotonic() - self._complained_at > 1:
            self._complained_at = time.monotonic()
            log.warning("Redis failed: %s: %s", type(error).__name__, error)
        if isinstance(error, NotReplicated):
            return Unavailable("Too few of the store's replicas are answering.")
        full = isinstance(error, exceptions.OutOfMemoryError)
        kind = Declined if isinstance(error, exceptions.ResponseError) else Unavailable
        return kind("The store is out of memory." if full else "The store is not answering.")


def _sender(topology: Topology, replicas: int) -> Pipeline | ClusterSender:
    if topology.kind == "cluster":
        return ReplicatedClusterSender(topology, replicas) if replicas else ClusterSender(topology)
    return ReplicatedPipeline(topology, replicas) if replicas else Pipeline(topology)
