"""How a command reaches Redis. A sender never raises: it sets the answer to the reply or to the error."""

from collections import defaultdict
from typing import Any

import gevent
import hiredis
from gevent.event import AsyncResult, Event
from gevent.lock import BoundedSemaphore
from redis import exceptions

from croupier.redis.scripts import Argument
from croupier.redis.topology import Topology
from croupier.redis.urls import Address

Command = tuple[Argument, ...]
_CALLS_A_NODE = 8  # at once; each takes a connection, which over TLS is slow to open


class Pipeline:
    """Calls that arrive together share one write and one read, on one connection."""

    def __init__(self, topology: Topology, address: Address | None = None) -> None:
        self._topology, self._address = topology, address
        self._queue: list[tuple[Command, AsyncResult[Any]]] = []
        self._waiting = Event()
        self._connection: Any = None
        self._watcher: gevent.Greenlet[..., None] | None = None
        gevent.spawn(self._pump)

    def send(self, command: Command, answer: "AsyncResult[Any]") -> None:
        self._queue.append((command, answer))
        self._waiting.set()

    def _pump(self) -> None:
        while self._waiting.wait():
            self._waiting.clear()
            calls, self._queue = [call for call in self._queue if not call[1].ready()], []
            if not calls:
                continue
            try:
                replies = self._exchange([command for command, _ in calls])
            except Exception as error:  # whatever it was, the pump must outlive it
                replies = [error] * len(calls)
                self._hang_up()
            for (_, answer), reply in zip(calls, replies, strict=True):
                answer.set(reply)

    def _exchange(self, commands: list[Command]) -> list[Any]:
        connection = self._connection or self._connect()
        packed = b"".join(map(hiredis.pack_command, commands))  # type: ignore[arg-type]
        connection.send_packed_command([packed], check_health=False)
        replies = []
        for _ in commands:
            try:
                replies.append(connection.read_response())
            except exceptions.ResponseError as error:
                replies.append(error)
        if any(isinstance(reply, exceptions.ReadOnlyError) for reply in replies):
            self._hang_up()  # it has become a replica; the name may now lead to the new primary
        return replies

    def _connect(self) -> Any:
        self._connection = self._topology.connection(self._address)
        self._watcher = self._topology.watch(self._connection, self._hang_up)
        return self._connection

    def _hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection and self._watcher is not None:
            self._watcher.kill(block=False)
            connection.disconnect()


class ClusterSender:
    """Each call goes by itself, so that redis-py follows redirects and a dead node delays only its shards."""

    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._finding = BoundedSemaphore()
        self._turns: dict[Address | None, BoundedSemaphore] = defaultdict(
            lambda: BoundedSemaphore(_CALLS_A_NODE)
        )

    def send(self, command: Command, answer: "AsyncResult[Any]") -> None:
        gevent.spawn(self._call, command, answer)

    def _call(self, command: Command, answer: "AsyncResult[Any]") -> None:
        primary = None
        try:
            with self._finding:
                if answer.ready():
                    return
                cluster: Any = self._topology.cluster()
            primary = self._topology.primary_of(first_key(command))
            with self._turns[primary]:
                if not answer.ready():
                    answer.set(cluster.execute_command(*command))
        except Exception as error:  # whatever it was, the caller is waiting
            if not isinstance(error, exceptions.NoScriptError):
                self._topology.note_failure(primary)
            answer.set(error)


def first_key(command: Command) -> str:
    """Every command is an EVAL or an EVALSHA, whose keys follow the script and their count."""
    return str(command[3])
