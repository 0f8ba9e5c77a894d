"""Fires deadlines. Every worker runs one, and none of them owns any deadline."""

import time

import gevent
from gevent.event import Event
from gevent.pool import Pool

from croupier.errors import Unavailable
from croupier.logs import log
from croupier.referee.tables import Referee
from croupier.store import keys
from croupier.store.tables import Store

_SWEEP_SECONDS = 1  # how soon a deadline is noticed when the worker that set it has died
_CLAIMS_A_SHARD = 8
_TICKS_AT_ONCE = 16


class Clock:
    def __init__(self, store: Store, referee: Referee) -> None:
        self._store, self._referee = store, referee
        self._soonest: dict[str, float] = {}  # by shard, when that is before the next sweep
        self._sooner = Event()
        self._ticks = Pool(_TICKS_AT_ONCE)

    def expect(self, table_id_or_shard: str, milliseconds: int) -> None:
        """A hint that saves waiting for the next sweep."""
        shard, at = keys.shard_of(table_id_or_shard), time.monotonic() + milliseconds / 1000
        if milliseconds <= 1000 * _SWEEP_SECONDS and at < self._soonest.get(shard, at + 1):
            self._soonest[shard] = at
            self._sooner.set()

    def run(self) -> None:
        sweep_at = 0.0
        while True:
            self._sooner.clear()
            now = time.monotonic()
            shards = [shard for shard, at in self._soonest.items() if at <= now]
            if now >= sweep_at:
                shards, sweep_at = list(keys.SHARDS), now + _SWEEP_SECONDS
            for shard in shards:
                self._soonest.pop(shard, None)
                gevent.spawn(self._claim, shard)
            self._sooner.wait(min([sweep_at, *self._soonest.values()]) - now)

    def _claim(self, shard: str) -> None:
        self._ticks.wait_available()
        try:
            due, wait = self._store.claim(shard, _CLAIMS_A_SHARD)
        except Unavailable:
            return
        for table_id in due:
            self._ticks.spawn(self._tick, table_id)
        if wait is not None:
            self.expect(shard, wait)

    def _tick(self, table_id: str) -> None:
        try:
            self._referee.tick(table_id)
        except Unavailable:
            return  # the claim lapses, and the deadline comes up again
        except Exception:
            log.exception("A deadline failed", extra={"fields": {"table": table_id[:8]}})
