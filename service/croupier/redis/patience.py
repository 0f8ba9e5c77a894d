"""Gives up on the calls that Redis has not answered in time, with one timer for them all.

Time is counted in short steps, and the rest of the worker runs between them. With one long wait, a worker
that was busy with a rush of requests would blame Redis for its own delay.
"""

from typing import Any

import gevent
from gevent.event import AsyncResult
from redis import exceptions

from croupier.redis.urls import PATIENCE_SECONDS

STEPS = 20  # before a call is given up


class Patience:
    def __init__(self) -> None:
        self._steps_left: dict[AsyncResult[Any], int] = {}
        self._is_counting = False

    def wait(self, answer: "AsyncResult[Any]", steps: int) -> int:
        """Returns how many of the steps are left. If none is, the answer is a `TimeoutError`."""
        self._steps_left[answer] = steps
        if not self._is_counting:
            self._is_counting = True
            gevent.spawn(self._count)
        try:
            answer.wait()
            return self._steps_left[answer]
        finally:
            del self._steps_left[answer]

    def _count(self) -> None:
        while self._steps_left:
            gevent.sleep(PATIENCE_SECONDS / STEPS)
            for answer in [it for it in self._steps_left if not it.ready()]:
                self._steps_left[answer] -= 1
                if not self._steps_left[answer]:  # its sender skips a call that has an answer
                    answer.set(exceptions.TimeoutError("no answer in time"))
        self._is_counting = False
