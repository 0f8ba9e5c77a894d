"""Delivers one app's webhooks. Every worker does so, and leases keep two from sending the same one at once.

A worker that is told of a change watches that shard's outbox until it is empty. So it takes over from a
worker that has died, and asks Redis almost nothing when there is nothing to send.
"""

import itertools
import logging
import random
import time
from contextlib import suppress

import gevent
from gevent.event import Event

from croupier.apps.notifications import AppNotifications
from croupier.apps.webhooks.messages import message_for
from croupier.apps.webhooks.outbox import Claim, Delivery, Failure, Outbox, Queue
from croupier.apps.webhooks.posting import Poster
from croupier.config.apps import App
from croupier.config.settings import Config
from croupier.errors import Unavailable
from croupier.monitoring import metrics
from croupier.monitoring.logs import log, short_id
from croupier.redis import keys
from croupier.schedule import Schedule
from croupier.store.store import Store

AT_ONCE: dict[Queue, int] = {"outbox": 100, "retries": 25}  # for each worker
_STAND_BY_SECONDS = 1, 2  # for which a delivery is left to the worker that made the change
_SWEEP_SECONDS = 10  # between a server's looks at one shard, in case a notification was lost
_RETRY_SECONDS = 1
_WAKE_SECONDS, _QUIET_SECONDS = 2, 10  # the least between two early retries, and two log lines


class Webhooks:
    def __init__(
        self, app: App, store: Store, outbox: Outbox, news: AppNotifications, config: Config
    ) -> None:
        self.app, self._store, self._outbox, self._news = app, store, outbox, news
        self._poster = Poster(app, sum(AT_ONCE.values()), config.timers.webhook_patience)
        self._lanes = {queue: _Lane(most) for queue, most in AT_ONCE.items()}
        self._missed = Event()
        self._watched: set[str] = set()  # the shards that may have a backlog
        self._sweep_seconds = (
            _SWEEP_SECONDS * config.workers * sum(bool(it.webhook_url) for it in config.apps)
        )
        self._retrying: set[str] = set()  # the shards that may have retries to wake
        self._succeeded = Event()
        self._quiet_until: dict[int, float] = {}  # by log level
        for outcome in ("made", "failed", "given_up"):
            metrics.WEBHOOKS.labels(app.name, outcome)

    def expect(self, table_id: str) -> None:
        """Looks at once for the delivery of a change that this worker has just made."""
        self._watch(keys.shard_of(table_id), 0)

    def run(self) -> None:
        self._news.add(self._heard)
        for queue in self._lanes:
            gevent.spawn(self._keep_claiming, queue)
        gevent.spawn(self._sweep)
        gevent.spawn(self._keep_waking)
        while True:
            if self._missed.wait(_RETRY_SECONDS) or not self._news.is_subscribed:
                self._missed.clear()
                for shard in self._outbox.ages():
                    self._stand_by(shard)

    def measure(self) -> None:
        watched = "".join(self._watched)
        ages = self._outbox.ages(watched) if watched else {}
        # Shards with no backlog are dropped. If one has just changed, `_claim` will watch it again.
        self._watched -= set(watched) - ages.keys()
        known = [age for age in ages.values() if isinstance(age, int)]
        if known or not ages:
            metrics.WEBHOOK_BACKLOG.labels(self.app.name).set(max(known, default=0) / 1000)

    def _sweep(self) -> None:
        for shard in itertools.cycle(random.sample(keys.SHARDS, len(keys.SHARDS))):
            gevent.sleep(self._sweep_seconds * random.uniform(0.8, 1.2))
            self._watch(shard, 0)

    def _heard(self, shard: str | None) -> None:
        if shard and shard in keys.SHARDS:
            self._stand_by(shard)
        else:
            self._missed.set()

    def _stand_by(self, shard: str) -> None:
        self._watch(shard, random.uniform(*_STAND_BY_SECONDS))

    def _watch(self, shard: str, seconds: float) -> None:
        self._watched.add(shard)
        self._lanes["outbox"].expect(shard, seconds)

    def _keep_claiming(self, queue: Queue) -> None:
        while True:
            gevent.spawn(self._claim, queue, *self._lanes[queue].next_claim())

    def _claim(self, queue: Queue, shard: str, places: int) -> None:
        lane = self._lanes[queue]
        try:
            claimed, waits = self._outbox.claim(queue, shard, places)
        except Unavailable:
            claimed, waits = Claim({}, {queue: 1000 * _RETRY_SECONDS})
        lane.release(places - len(claimed))
        (self._watched.add if waits else self._watched.discard)(shard)
        for name, wait in waits.items():
            self._expect(name, shard, wait)
        for table_id, delivery in claimed.items():
            gevent.spawn(self._deliver, table_id, delivery).link(lambda _: lane.release(1))

    def _deliver(self, table_id: str, delivery: Delivery) -> None:
        try:
            message = message_for(self._store, table_id, delivery)
            failure = self._poster.post(*message) if message else None
            outcome, wait = self._outbox.settle(
                table_id, delivery, failure or ("made" if message else "skipped")
            )
        except Unavailable:
            return  # the lease lapses, and the delivery comes up again
        if failure:
            self._report_failure(table_id, failure, is_given_up=outcome == "given_up")
        elif message:
            metrics.WEBHOOKS.labels(self.app.name, "made").inc()
            self._succeeded.set()
        if wait is not None:
            self._expect("retries" if outcome == "failed" else "outbox", keys.shard_of(table_id), wait)

    def _expect(self, queue: Queue, shard: str, milliseconds: int) -> None:
        self._lanes[queue].expect(shard, milliseconds / 1000)
        if queue == "retries":
            self._retrying.add(shard)

    def _keep_waking(self) -> None:
        """A delivery that succeeds shows that the receiver is back, so the failed ones are retried sooner."""
        while self._succeeded.wait():
            self._succeeded.clear()
            shards, self._retrying = self._retrying, set()
            for shard in shards:
                gevent.spawn(self._wake, shard)
            gevent.sleep(_WAKE_SECONDS if shards else 0)

    def _wake(self, shard: str) -> None:
        with suppress(Unavailable):
            self._outbox.wake(shard)
        self._lanes["retries"].expect(shard, 0)

    def _report_failure(self, table_id: str, failure: Failure, *, is_given_up: bool) -> None:
        metrics.WEBHOOKS.labels(self.app.name, "given_up" if is_given_up else "failed").inc()
        level = logging.ERROR if failure.is_gone else logging.WARNING
        if is_given_up or time.monotonic() >= self._quiet_until.get(level, 0):
            self._quiet_until[level] = time.monotonic() + _QUIET_SECONDS
            log.log(
                level,
                "A webhook %s: %s%s",
                "was given up" if is_given_up else "failed",
                failure.reason,
                ", which says that its receiver has gone" if failure.is_gone else "",
                extra={"fields": {"app": self.app.name, "table": short_id(table_id)}},
            )


class _Lane(Schedule):
    """One queue's schedule, with a limit on how many of its deliveries this worker sends at once."""

    def __init__(self, places: int) -> None:
        super().__init__()
        self._free, self._at_a_time = places, max(places // 10, 1)
        self._released = Event()

    def next_claim(self) -> tuple[str, int]:
        """Waits for a free place and a shard that is due. Returns the shard, and how many places it took."""
        while not self._free:
            self._released.clear()
            self._released.wait()
        shard = self.next_shard()
        places = min(self._free, self._at_a_time)
        self._free -= places
        return shard, places

    def release(self, places: int) -> None:
        self._free += places
        self._released.set()
