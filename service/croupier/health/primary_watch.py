"""Checks Redis's primaries while the worker is idle, and reports evictions and lost replicas."""

import random
import time
from contextlib import suppress
from math import inf

import gevent

from croupier.errors import Unavailable
from croupier.monitoring import metrics
from croupier.monitoring.logs import log
from croupier.redis.primaries import FRESH_SECONDS, Primaries, Primary
from croupier.redis.topology import FAILURES, Place, Topology

_IDLE_SECONDS = 15  # the oldest that a report on a primary may get


class PrimaryWatch:
    def __init__(self, topology: Topology, primaries: Primaries, *, may_serve_alone: bool) -> None:
        self._topology, self._primaries, self._may_serve_alone = topology, primaries, may_serve_alone

    def run(self) -> None:
        self._primaries.listen()
        while True:
            with suppress(*FAILURES):
                self._report(self._refresh())
            gevent.sleep(FRESH_SECONDS * random.uniform(0.5, 1.5))  # so that one worker goes first

    def _refresh(self) -> dict[Place, Primary]:
        shards = self._topology.a_shard_of_each_primary()
        known = self._primaries.keep_only(shards)
        for place, shard in shards.items():
            if time.monotonic() - known[place].seen_at > _IDLE_SECONDS:
                with suppress(Unavailable):
                    self._primaries.refresh(shard)
        return known

    def _report(self, known: dict[Place, Primary]) -> None:
        seen = {place: primary for place, primary in known.items() if primary.seen_at > -inf}
        metrics.PRIMARIES_ALONE.set(sum(not primary.has_replica for primary in seen.values()))
        counts = [primary.evicted for primary in known.values()]
        if None not in counts:  # no figure is better than one that is too low
            metrics.EVICTED_KEYS.set(sum(filter(None, counts)))
        for place, primary in seen.items():
            if primary.has_just_lost_replica() and self._may_serve_alone:
                log.error(
                    "Redis at %s has had no replica for %d seconds. Changes now go on without one, and a"
                    " failover would lose them",
                    f"{place[0]}:{place[1]}" if isinstance(place, tuple) else self._topology,
                    self._primaries.missed_seconds,
                )
