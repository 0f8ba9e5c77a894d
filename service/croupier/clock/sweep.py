"""Sweeps the shards for deadlines that a clock was not told of.

Those are the ones set while it was not subscribed, set by a release that does not publish them, or brought
back by a failover. All the workers on one Redis share one sweep: each publishes its step, and takes the next
only if nobody else has.
"""

import random
import time
from collections.abc import Callable

import gevent
from gevent.event import Event

from croupier.clock.deadlines import Deadlines
from croupier.errors import Unavailable

RETRY_MS = 1000
_ALL_SHARDS_SECONDS, _ONE_SHARD_SECONDS = 4, 1.5  # from one step to the next
_JITTER_SECONDS = 0.5  # so that one worker goes first
_UNSUBSCRIBED_SECONDS = 1


class Sweep:
    def __init__(self, deadlines: Deadlines, expect: Callable[[str, int], None]) -> None:
        self._deadlines, self._expect = deadlines, expect
        self._behind = Event()
        self._step_at = 0.0
        self._last_shard = ""

    def catch_up(self) -> None:
        self._behind.set()

    def stepped(self, last_shard: str) -> None:
        seconds = _ALL_SHARDS_SECONDS if len(self._deadlines.groups) == 1 else _ONE_SHARD_SECONDS
        self._step_at = time.monotonic() + seconds + random.uniform(0, _JITTER_SECONDS)
        self._last_shard = last_shard

    def run(self) -> None:
        self.stepped(random.choice(self._deadlines.groups)[-1])
        while True:
            until_step = self._step_at - time.monotonic()
            seconds = min(until_step, _UNSUBSCRIBED_SECONDS)
            if self._behind.wait(max(seconds, 0)) or not self._deadlines.is_subscribed:
                self._behind.clear()
                self.stepped(self._last_shard)
                for group in self._deadlines.groups:
                    gevent.spawn(self._survey, group, tell_others=False)
            elif time.monotonic() >= self._step_at:
                group = self._next_group()
                self.stepped(group[-1])
                gevent.spawn(self._survey, group, tell_others=True)

    def _next_group(self) -> str:
        groups = self._deadlines.groups
        return next((group for group in groups if group[0] > self._last_shard), groups[0])

    def _survey(self, group: str, tell_others: bool) -> None:
        try:
            waits = self._deadlines.survey(group, tell_others=tell_others)
        except Unavailable:
            waits = dict.fromkeys(group, RETRY_MS)  # the clock asks until it has an answer
        for shard, wait in waits.items():
            self._expect(shard, wait)
