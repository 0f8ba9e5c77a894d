"""Fires deadlines. Every worker runs a clock, and any clock may fire any deadline.

A clock does not know each table's deadline. It keeps one wake-up time for each shard, and asks Redis only
then.
"""

import random
import time
from functools import partial

import gevent
from gevent.pool import Pool

from croupier.clock.deadlines import Deadlines
from croupier.clock.sweep import RETRY_MS, Sweep
from croupier.config.timers import Timers
from croupier.errors import Unavailable
from croupier.monitoring.logs import log, short_id
from croupier.redis import keys
from croupier.redis.outages import Outages
from croupier.referee.referee import Referee
from croupier.schedule import Schedule
from croupier.store.store import NotPlayedHere
from croupier_engine.refusal import TryLater

_STAND_BY_MS = 250, 500  # for which a deadline is left to the worker that set it
_DEFER_SECONDS = 60
_CLAIMS_A_SHARD = 8
_TICKS_AT_ONCE = 16


class Clock:
    def __init__(
        self, deadlines: Deadlines, schedule: Schedule, referee: Referee, outages: Outages, timers: Timers
    ) -> None:
        self._deadlines, self._referee, self._outages = deadlines, referee, outages
        self._schedule, self._timers = schedule, timers
        self._ticks = Pool(_TICKS_AT_ONCE)
        # By shard. After meeting a game that this server lacks, the clock lets other servers claim first.
        self._defer_until: dict[str, float] = {}

    def _expect(self, shard: str, milliseconds: int) -> None:
        self._schedule.expect(shard, milliseconds / 1000)

    def _stand_by(self, shard: str, milliseconds: int) -> None:
        """Waits a little past another worker's deadline, to fire it only if that worker has died."""
        self._expect(shard, milliseconds + random.randint(*_STAND_BY_MS))

    def run(self) -> None:
        sweep = Sweep(self._deadlines, self._expect)
        self._deadlines.listen(
            sooner=self._stand_by,
            surveyed=sweep.stepped,
            outage=self._outages.note_outage,
            missed=sweep.catch_up,
        )
        gevent.spawn(sweep.run)
        while True:
            gevent.spawn(self._claim, self._schedule.next_shard())

    def _claim(self, shard: str) -> None:
        if time.monotonic() < self._defer_until.get(shard, 0):
            gevent.sleep(max(_STAND_BY_MS) / 1000)
        self._ticks.wait_available()
        try:
            due, wait = self._deadlines.claim(shard, _CLAIMS_A_SHARD, 1000 * self._timers.clock_claim)
        except Unavailable:
            due, wait = [], RETRY_MS
        for table_id in due:
            self._ticks.spawn(self._tick, table_id)
        if wait is not None:
            self._expect(shard, wait)

    def _tick(self, table_id: str) -> None:
        shard, grace_ms = keys.shard_of(table_id), 1000 * self._timers.grace
        try:
            if wait := self._referee.tick(table_id, partial(self._outages.steady_ms, shard), grace_ms):
                self._expect(shard, wait)
        except NotPlayedHere:
            self._defer_until[shard] = time.monotonic() + _DEFER_SECONDS
        except TryLater:  # Redis is away, or whoever opened the table has stored too much
            return  # the claim lapses, and the deadline comes up again
        except Exception:
            log.exception("A deadline failed", extra={"fields": {"table": short_id(table_id)}})
