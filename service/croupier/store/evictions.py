"""Reports the keys that Redis has evicted. Any one of them may have been an acknowledged table."""

import random
from contextlib import suppress
from typing import Any

import gevent
from prometheus_client import Gauge

from croupier.errors import Unavailable
from croupier.logs import log
from croupier.store import keys
from croupier.store.link import Link
from croupier.store.scripts import script
from croupier.store.topology import FAILURES

_EVICTED = script("evicted")
_SECONDS_A_SCRIPT = 15  # on average, for all the workers of a replica together
_KEYS = Gauge(
    "croupier_redis_evicted_keys",
    "Keys that Redis's primaries have evicted since they started.",
    multiprocess_mode="mostrecent",
)


class Evictions:
    def __init__(self, link: Link, workers: int) -> None:
        self._link, self._workers = link, workers
        self._count: int | None = None

    def run(self) -> None:
        while True:
            shards: list[str] = []
            with suppress(Unavailable, *FAILURES):
                shards += self._link.topology.a_shard_of_each_primary().values()
                self._report([self._link.run(_EVICTED, [keys.deadlines(shard)]) for shard in shards])
            gevent.sleep(_SECONDS_A_SCRIPT * self._workers * max(len(shards), 1) * random.uniform(0.5, 1.5))

    def _report(self, counts: list[Any]) -> None:
        if None in counts:
            return  # no figure is better than a false 0
        count = sum(counts)
        if self._count is not None and count > self._count:
            log.warning("Redis has evicted keys, perhaps tables. Set its maxmemory-policy to noeviction.")
        self._count = count
        _KEYS.set(count)
