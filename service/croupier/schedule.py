"""When a worker should next look at each shard."""

import time

from gevent.event import Event


class Schedule:
    def __init__(self) -> None:
        self._soonest: dict[str, float] = {}
        self._sooner = Event()

    def expect(self, shard: str, seconds: float) -> None:
        at = time.monotonic() + max(seconds, 0)  # so that shards with a backlog take turns
        if at < self._soonest.get(shard, at + 1):
            self._soonest[shard] = at
            self._sooner.set()

    def next_shard(self) -> str:
        """Waits until a shard is due, and returns the one that has been due the longest. Its time is then
        forgotten."""
        while True:
            self._sooner.clear()
            shard = min(self._soonest, key=self._soonest.__getitem__, default=None)
            if shard is None:
                self._sooner.wait()
            elif (seconds := self._soonest[shard] - time.monotonic()) > 0:
                self._sooner.wait(seconds)
            else:
                del self._soonest[shard]
                return shard
