"""Asks Redis whether it would take a commit now."""

from collections.abc import Iterator
from functools import partial

import gevent

from croupier.errors import Unavailable
from croupier.greenlets import SharedWork
from croupier.redis import keys
from croupier.redis.link import Link
from croupier.redis.scripts import script
from croupier.redis.topology import Place

_READY = script(__package__, "ready")


class Readiness:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._probes: SharedWork[Place, object] = SharedWork()

    def fault(self, shard: str) -> Unavailable | None:
        """Why the shard would refuse a commit, or None if it would take one."""
        return self._probe(shard, shard)

    def faults(self) -> Iterator[Unavailable | None]:
        """The same for every shard, as the answers come. Shards on one primary share one probe."""
        place_of = self._link.topology.place_of
        with gevent.iwait([gevent.spawn(self._probe, it, place_of(it)) for it in keys.SHARDS]) as probes:
            for probe in probes:
                yield probe.get()

    def _probe(self, shard: str, shared_by: Place) -> Unavailable | None:
        try:
            self._probes.join(shared_by, partial(self._link.run, _READY, route=keys.deadlines(shard)))
        except Unavailable as fault:
            return fault
        return None
