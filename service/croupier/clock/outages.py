"""For how long moves have been getting through, so that the clock times nobody out for an outage.

A worker counts from its own start, from the last time that it was frozen, and from the end of any outage of
Redis that it or another worker met.
"""

import time
from contextlib import suppress

import gevent

from croupier.clock.deadlines import Deadlines
from croupier.errors import Unavailable
from croupier.redis import keys
from croupier.store.store import Store

_PULSE_SECONDS, _FROZEN_SECONDS = 0.5, 3


class Outages:
    def __init__(self, store: Store, deadlines: Deadlines) -> None:
        self._store, self._deadlines = store, deadlines
        self._resumed_at: dict[str, float] = {}  # by shard
        self._watched: set[str] = set()  # since a call failed
        self._down: set[str] = set()  # those of them that take no commit
        self._pulse_at = 0.0  # by the wall clock, which also counts the time that a machine sleeps

    def steady_ms(self, shard: str) -> int:
        self._pulse()
        return 0 if shard in self._down else int(1000 * (time.monotonic() - self._resumed_at[shard]))

    def met(self, shard: str, affected: str, is_outage: bool) -> None:
        """A call has failed. An error that one bad key could give counts only if no commit is taken."""
        if is_outage:
            self.lasted_until_now(affected)
        if shards := set(affected) - self._watched:
            self._watched |= shards
            gevent.spawn(self._see_out, shard, "".join(shards), is_outage)

    def lasted_until_now(self, shards: str) -> None:
        self._resumed_at |= dict.fromkeys(shards, time.monotonic())

    def run(self) -> None:
        while True:
            self._pulse()
            gevent.sleep(_PULSE_SECONDS)

    def _pulse(self) -> None:
        if time.time() - self._pulse_at > _FROZEN_SECONDS:
            self.lasted_until_now(keys.SHARDS)
        self._pulse_at = time.time()

    def _see_out(self, shard: str, shards: str, is_outage: bool) -> None:
        """Others are told all along, since a full Redis gives no sign to a worker that is not writing."""
        while self._store.write_fault(shard):
            is_outage = True
            self._down.update(shards)
            self._tell(shard, shards)
            gevent.sleep(_PULSE_SECONDS)
        self._down.difference_update(shards)
        if is_outage:
            self._tell(shard, shards)
        self._watched.difference_update(shards)

    def _tell(self, shard: str, shards: str) -> None:
        self.lasted_until_now(shards)
        with suppress(Unavailable):
            self._deadlines.tell_of_outage(shard, shards)
