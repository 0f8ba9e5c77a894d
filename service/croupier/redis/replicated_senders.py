"""Senders whose answers wait until Redis's replicas have all that the script wrote, and all that it read.

WAIT covers only what its own connection wrote, so each batch of scripts ends with a write and a WAIT on
the same connection. Replication keeps order, so a replica that has that write has everything before it.
"""

from typing import Any

from gevent.event import AsyncResult
from redis import exceptions

from croupier.redis import keys
from croupier.redis.faults import NotReplicated
from croupier.redis.senders import ClusterSender, Command, Pipeline, first_key
from croupier.redis.topology import Topology
from croupier.redis.urls import Address

_WAIT_MS = 900  # under half a caller's patience, since its call may be queued behind another batch
_WRITE = "#!lua flags=allow-oom\nredis.call('SET', KEYS[1], '') redis.call('DEL', KEYS[1])"
# After one of these on a Cluster, the call may soon find its way to another node.
REDIRECTS = (exceptions.AskError, exceptions.TryAgainError, exceptions.ConnectionError)


class ReplicatedPipeline(Pipeline):
    def __init__(self, topology: Topology, replicas: int, address: Address | None = None) -> None:
        super().__init__(topology, address)
        self._replicas = replicas

    def _exchange(self, commands: list[Command]) -> list[Any]:
        # One write for each shard, because a slot that is on the move refuses it.
        beside = [keys.fence(keys.shard_of_key(first_key(command))) for command in commands]
        fences = list(dict.fromkeys(beside))
        writes: list[Command] = [("EVAL", _WRITE, 1, fence) for fence in fences]
        *replies, copies = super()._exchange([*commands, *writes, ("WAIT", self._replicas, _WAIT_MS)])
        if isinstance(copies, int) and copies < self._replicas:
            copies = NotReplicated(f"{copies} of {self._replicas} replicas answered in time")
            # A replica that has just been promoted knows no script, and there is no time to wait twice.
            replies = [copies if isinstance(reply, exceptions.NoScriptError) else reply for reply in replies]
        written = dict(zip(fences, replies[len(commands) :], strict=True))
        return [
            next((step for step in (reply, written[fence], copies) if isinstance(step, Exception)), reply)
            for reply, fence in zip(replies, beside, strict=False)
        ]


class ReplicatedClusterSender(ClusterSender):
    """A pipeline for each primary. redis-py might send a script and its WAIT by different connections."""

    def __init__(self, topology: Topology, replicas: int) -> None:
        super().__init__(topology)
        self._replicas = replicas
        self._pipelines: dict[Address, Pipeline] = {}
        self._sought: set[str] = set()

    def _call(self, command: Command, answer: "AsyncResult[Any]") -> None:
        key = first_key(command)
        if primary := self._topology.known_primary_of(key):
            if primary not in self._pipelines:
                self._pipelines[primary] = ReplicatedPipeline(self._topology, self._replicas, primary)
            self._pipelines[primary].send(command, answer)
        else:
            answer.set(exceptions.TryAgainError("no node is known to hold the slot"))
        reply = answer.get()
        if isinstance(reply, Exception) and not isinstance(reply, NotReplicated | exceptions.NoScriptError):
            self._find_the_way(keys.fence(keys.shard_of_key(key)))

    def _find_the_way(self, key: str) -> None:
        """Makes redis-py learn where a slot has gone, by sending it an empty script."""
        if key not in self._sought:
            self._sought.add(key)
            super()._call(("EVAL", "return", 1, key), AsyncResult())
            self._sought.remove(key)
