"""After a call to Redis fails, probes it until it takes commits again, and tells the other workers."""

from contextlib import suppress

import gevent
from gevent.queue import Empty

from croupier.clock.deadlines import Deadlines
from croupier.errors import Unavailable
from croupier.health.readiness import Readiness
from croupier.redis.outages import Outages, Suspect

_EVERY_SECONDS = 0.5


class OutageWatch:
    def __init__(self, outages: Outages, readiness: Readiness, deadlines: Deadlines) -> None:
        self._outages, self._readiness, self._deadlines = outages, readiness, deadlines

    def run(self) -> None:
        while True:
            self._outages.note_awake()
            with suppress(Empty):
                gevent.spawn(self._probe_until_ready, self._outages.suspects.get(timeout=_EVERY_SECONDS))

    def _probe_until_ready(self, suspect: Suspect) -> None:
        """Announces each failed probe, since a worker that only reads cannot tell that Redis is full."""
        is_outage = suspect.is_outage
        while self._readiness.fault(suspect.probe):
            is_outage = True
            self._outages.down.update(suspect.shards)
            self._announce(suspect)
            gevent.sleep(_EVERY_SECONDS)
        self._outages.down.difference_update(suspect.shards)
        if is_outage:
            self._announce(suspect)
        self._outages.clear(suspect)

    def _announce(self, suspect: Suspect) -> None:
        self._outages.note_outage(suspect.shards)
        with suppress(Unavailable):
            self._deadlines.announce_outage(suspect.probe, suspect.shards)
