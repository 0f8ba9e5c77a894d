"""Tracks for how long moves have been getting through, so that nobody is timed out for an outage.

A worker counts from the latest of its own start, the last time that it was frozen, and the end of the last
outage of Redis. `Link` records failed calls here, and `clock/outage_watch.py` finds out when they end.
"""

import time
from typing import NamedTuple

from gevent.queue import Queue

from croupier.redis import keys

_FROZEN_SECONDS = 3


class Suspect(NamedTuple):
    """Shards on which a call has failed, and which may be down."""

    probe: str  # the shard of that call
    shards: str
    is_outage: bool  # false for an error that one bad key could give


class Outages:
    def __init__(self) -> None:
        self.suspects: Queue[Suspect] = Queue()
        self.down: set[str] = set()  # the shards that are known to take no commits
        self._suspected: set[str] = set()
        self._resumed_at: dict[str, float] = {}  # by shard
        self._awake_at = 0.0  # by the wall clock, which also counts the time that a machine sleeps

    def steady_ms(self, shard: str) -> int:
        """The milliseconds since this shard's last outage ended, or 0 while it is down."""
        self.note_awake()
        return 0 if shard in self.down else int(1000 * (time.monotonic() - self._resumed_at[shard]))

    def note_failure(self, shard: str, affected: str, is_outage: bool) -> None:
        if is_outage:
            self.note_outage(affected)
        if shards := set(affected) - self._suspected:
            self._suspected |= shards
            self.suspects.put(Suspect(shard, "".join(shards), is_outage))

    def note_outage(self, shards: str) -> None:
        """These shards have been out of service until this moment, at least."""
        self._resumed_at |= dict.fromkeys(shards, time.monotonic())

    def note_awake(self) -> None:
        """Must be called often. A long gap between calls means that this process was frozen."""
        if time.time() - self._awake_at > _FROZEN_SECONDS:
            self.note_outage(keys.SHARDS)
        self._awake_at = time.time()

    def clear(self, suspect: Suspect) -> None:
        self._suspected.difference_update(suspect.shards)
