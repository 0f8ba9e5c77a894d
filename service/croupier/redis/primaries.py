"""What a worker knows of each of Redis's primaries: whether it has a replica, and what it has evicted.

Whichever worker asks a primary publishes its report. So all workers agree, and few need to ask.
"""

import time
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from math import inf

from croupier.greenlets import SharedWork
from croupier.monitoring.logs import log
from croupier.redis import keys
from croupier.redis.channels import channels_of
from croupier.redis.link import Link
from croupier.redis.scripts import script
from croupier.redis.topology import Place

FRESH_SECONDS = 1  # a change asks for a new report on its primary if the last is older than this
_USUAL_LAG_SECONDS = 2  # a replica reports once a second
_PRIMARY = script(__package__, "primary")


class Primary:
    def __init__(self, missed_seconds: int) -> None:
        self._missed_seconds = missed_seconds
        self.seen_at = self.asked_at = -inf
        self.evicted: int | None = None
        self._promotion = "-"
        self._replica_until = -inf
        self._is_loss_known = False

    @property
    def has_replica(self) -> bool:
        return time.monotonic() < self._replica_until

    def note(self, promotion: str, evicted: int | None, lag: int | None) -> None:
        self.seen_at = now = time.monotonic()
        if lag is not None and lag <= _USUAL_LAG_SECONDS:
            self._replica_until, self._is_loss_known = inf, False
        elif lag is not None:  # Redis calls a silent replica online for a minute
            self._replica_until = now + self._missed_seconds - lag
        elif promotion in ("-", self._promotion):  # a restart is no reason to stop waiting
            self._replica_until = min(self._replica_until, now + self._missed_seconds)
        else:
            self._replica_until = -inf
        if evicted and self.evicted is not None and evicted > self.evicted:
            log.warning("Redis has evicted keys, perhaps tables. Set its maxmemory-policy to noeviction.")
        self._promotion, self.evicted = promotion, evicted

    def has_just_lost_replica(self) -> bool:
        is_news = -inf < self._replica_until <= time.monotonic() and not self._is_loss_known
        self._is_loss_known |= is_news
        return is_news


class Primaries:
    def __init__(self, link: Link, missed_seconds: int) -> None:
        self.missed_seconds = missed_seconds  # for which a replica that has gone is still waited for
        self._link, self._topology = link, link.topology
        self._known: dict[Place, Primary] = defaultdict(partial(Primary, missed_seconds))
        self._refreshes: SharedWork[Place, None] = SharedWork()

    def of(self, shard: str) -> Primary:
        return self._known[self._topology.place_of(shard)]

    def refresh(self, shard: str) -> None:
        def ask() -> None:
            # No node ever has both keys. So while the slot moves this is refused, and cannot be
            # redirected to a primary other than the one that we mean to ask.
            route, channel = [keys.fence(shard), keys.deadlines(shard)], self._topology.primaries_channel
            self._hear(self._link.run(_PRIMARY, route=route, shard=shard, channel=channel))

        # Concurrent callers share one call. On a Cluster it is one for each shard, since one slot can fail.
        self._refreshes.join(shard if self._topology.kind == "cluster" else None, ask)

    def listen(self) -> None:
        channels_of(self._topology).follow(self._topology.primaries_channel, self._hear)

    def keep_only(self, places: Iterable[Place]) -> dict[Place, Primary]:
        """Forgets the primaries that a Cluster no longer has, and returns the rest."""
        kept = {place: self._known[place] for place in places}
        self._known = defaultdict(partial(Primary, self.missed_seconds), kept)
        return dict(self._known)

    def _hear(self, message: bytes | None) -> None:
        match (message or b"").decode(errors="replace").split():
            case [shard, promotion, *numbers] if shard in keys.SHARDS and len(numbers) == 2:
                evicted, lag = (int(number) if number.isdecimal() else None for number in numbers)
                self.of(shard).note(promotion, evicted, lag)
