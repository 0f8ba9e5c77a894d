"""Whether Redis would take a commit."""

import gevent

from croupier.errors import Unavailable
from croupier.store import keys
from croupier.store.link import Link
from croupier.store.scripts import script

_READY = script("ready")


class Readiness:
    """Shards of one primary that are asked about at the same time share one script."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._probes: dict[object, gevent.Greenlet[[str], Unavailable | None]] = {}

    def fault(self, shard: str) -> Unavailable | None:
        topology = self._link.topology
        primary = topology.kind == "cluster" and (topology.known_primary_of(keys.deadlines(shard)) or shard)
        probe = self._probes.get(primary)
        if probe is None or probe.ready():
            probe = self._probes[primary] = gevent.spawn(self._probe, shard)
        return probe.get()

    def _probe(self, shard: str) -> Unavailable | None:
        try:
            self._link.run(_READY, [keys.deadlines(shard)])
        except Unavailable as fault:
            return fault
        return None
