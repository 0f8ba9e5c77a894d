"""The one way that a worker calls Redis: scripts only, each answered or given up on within two seconds."""

import time
from collections.abc import Sequence
from typing import Any

import gevent
from gevent.event import AsyncResult
from redis import exceptions

from croupier.errors import Unavailable
from croupier.logs import log
from croupier.store.scripts import Script
from croupier.store.senders import Argument, ClusterSender, Command, Pipeline
from croupier.store.topology import PATIENCE_SECONDS, Topology

# Patience is spent in short waits, each ending at the back of the worker's queue. Otherwise a worker
# that was busy with a rush of requests would blame Redis for its own delay.
_WAITS = 10


class Link:
    def __init__(self, topology: Topology) -> None:
        self._sender = ClusterSender(topology) if topology.kind == "cluster" else Pipeline(topology)
        self._complained_at = float("-inf")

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
                resent = True
            else:
                raise self._unavailable(reply)

    def _unavailable(self, error: Exception) -> Unavailable:
        if time.monotonic() - self._complained_at > 1:
            self._complained_at = time.monotonic()
            log.warning("Redis failed: %s: %s", type(error).__name__, error)
        full = isinstance(error, exceptions.OutOfMemoryError)
        return Unavailable("The store is out of memory." if full else "The store is not answering.")
