"""Delivers one app's webhooks. Every worker does, and leases keep two from sending the same at once.

A worker that hears of a change keeps looking at that shard, whenever something in it is due, until its
outbox is empty. So it carries on for a worker that has died, and has next to nothing to ask when idle.
"""

import itertools
import random
import time

import gevent
from gevent.event import Event
from prometheus_client import Counter, Gauge

from croupier.apps import App
from croupier.config import Config
from croupier.errors import Unavailable
from croupier.live.schedule import Schedule
from croupier.live.webhook_requests import Poster, Webhook
from croupier.logs import log, short_id
from croupier.referee.app_changes import Change, change_of
from croupier.store import keys
from croupier.store.app_news import AppNews
from croupier.store.outbox import Claim, Delivery, Outbox, Queue
from croupier.store.store import Store
from croupier_engine.table.views import as_time

AT_ONCE: dict[Queue, int] = {"outbox": 100, "retries": 25}  # for each worker
_STAND_BY_SECONDS = 1, 2  # for which a delivery is left to the worker that made the change
_PATROL_SECONDS = 10  # between a replica's looks at one shard, in case all word of a change was lost
_RETRY_SECONDS = 1

_DELIVERIES = Counter("croupier_webhooks", "Attempts to deliver a webhook.", ["app", "outcome"])
_BACKLOG = Gauge(
    "croupier_webhook_backlog_seconds",
    "The age of the oldest change that is still to be delivered.",
    ["app"],
    multiprocess_mode="mostrecent",
)


class Webhooks:
    def __init__(self, app: App, store: Store, outbox: Outbox, news: AppNews, config: Config) -> None:
        self.app, self._store, self._outbox, self._news = app, store, outbox, news
        self._poster = Poster(app, sum(AT_ONCE.values()))
        self._lanes = {queue: _Lane(most) for queue, most in AT_ONCE.items()}
        self._missed = Event()
        self._watched: set[str] = set()  # the shards that may have a backlog
        self._patrol_seconds = (
            _PATROL_SECONDS * config.workers * sum(bool(it.webhook_url) for it in config.apps)
        )
        self._complained_at = float("-inf")
        for outcome in ("made", "failed", "given_up"):
            _DELIVERIES.labels(app.name, outcome)

    def expect(self, table_id: str) -> None:
        """This worker has just changed that table."""
        self._watch(keys.shard_of(table_id), 0)

    def run(self) -> None:
        self._news.add(self._heard)
        for queue in self._lanes:
            gevent.spawn(self._keep_claiming, queue)
        gevent.spawn(self._patrol)
        while True:
            if self._missed.wait(_RETRY_SECONDS) or not self._news.is_heard:
                self._missed.clear()
                for shard in self._outbox.ages():
                    self._stand_by(shard)

    def measure(self) -> None:
        watched = "".join(self._watched)
        ages = self._outbox.ages(watched) if watched else {}
        self._watched -= set(watched) - ages.keys()  # a claim puts back any that has just changed
        known = [age for age in ages.values() if isinstance(age, int)]
        if known or not ages:
            _BACKLOG.labels(self.app.name).set(max(known, default=0) / 1000)

    def _patrol(self) -> None:
        for shard in itertools.cycle(random.sample(keys.SHARDS, len(keys.SHARDS))):
            gevent.sleep(self._patrol_seconds * random.uniform(0.8, 1.2))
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
            self._lanes[name].expect(shard, wait / 1000)
        for table_id, delivery in claimed.items():
            gevent.spawn(self._deliver, table_id, delivery).link(lambda _: lane.release(1))

    def _deliver(self, table_id: str, delivery: Delivery) -> None:
        try:
            webhook = self._webhook(table_id, delivery)
            what = "deleted" if delivery.deleted else f"{delivery.after + 1}_{delivery.last}"
            fault = webhook and self._poster.post(f"msg_{table_id}_{what}", webhook)
            outcome, wait = self._outbox.settle(table_id, delivery, made=not fault)
        except Unavailable:
            return  # the lease lapses, and the delivery comes up again
        if webhook:
            self._report(table_id, outcome if outcome == "given_up" else "failed" if fault else "made", fault)
        if wait is not None:
            self._lanes["retries" if outcome == "failed" else "outbox"].expect(
                keys.shard_of(table_id), wait / 1000
            )

    def _webhook(self, table_id: str, delivery: Delivery) -> Webhook | None:
        """None if its table has expired."""
        if delivery.deleted:
            return Webhook("table.deleted", as_time(delivery.since), Change(table_id, deleted=True))
        if delivery.last <= delivery.after:
            return None
        change = change_of(self._store, table_id, delivery.after, delivery.last, delivery.reset)
        if not (change and change.update):
            return None
        events = change.update.events
        return Webhook("table.changed", events[-1]["at"] if events else as_time(delivery.since), change)

    def _report(self, table_id: str, outcome: str, fault: object) -> None:
        _DELIVERIES.labels(self.app.name, outcome).inc()
        if outcome == "given_up" or (fault and time.monotonic() - self._complained_at > 10):
            self._complained_at = time.monotonic()
            fields = {"app": self.app.name, "table": short_id(table_id)}
            log.warning(
                "A webhook %s: %s",
                "failed" if outcome == "failed" else "was given up",
                fault,
                extra={"fields": fields},
            )


class _Lane(Schedule):
    """When to look at each shard of one queue, and how many more of its deliveries may be in hand."""

    def __init__(self, places: int) -> None:
        super().__init__()
        self._free, self._at_a_time = places, max(places // 10, 1)
        self._released = Event()

    def next_claim(self) -> tuple[str, int]:
        """Waits for a free place and a shard that is due. Gives the shard, and the places taken for it."""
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
