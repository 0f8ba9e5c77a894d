"""The link that waits for replicas. Commits, and the reads before them, use it.

It answers only once a replica has everything that the script wrote or read, so a failover cannot undo an
answer.
"""

import time
from math import inf

from croupier.config.settings import Config
from croupier.redis import keys
from croupier.redis.link import Link, Sender
from croupier.redis.primaries import FRESH_SECONDS, Primaries
from croupier.redis.replicated_senders import ReplicatedClusterSender, ReplicatedPipeline


class ReplicatedLink(Link):
    def __init__(self, link: Link, config: Config) -> None:
        super().__init__(link.topology, config, link.outages, link.sender)
        self._required = config.wait_replicas  # None means one replica, wherever there is one
        self.primaries = Primaries(link, config.timers.lost_replica)
        kind = ReplicatedClusterSender if link.topology.kind == "cluster" else ReplicatedPipeline
        self._waiting_sender: Sender = kind(link.topology, self._required or 1)

    def waits_at(self, shard: str) -> bool:
        """Whether calls on this shard wait for a replica, by the latest report on its primary."""
        return self.primaries.of(shard).has_replica if self._required is None else self._required > 0

    def should_check_for_replica(self, shard: str) -> bool:
        """True once a second while there is no replica. The commit script then looks for a new one."""
        if self._required is not None:
            return False
        primary, now = self.primaries.of(shard), time.monotonic()
        if is_time := not primary.has_replica and now - primary.asked_at > FRESH_SECONDS:
            primary.asked_at = now
        return is_time

    def _sender_for(self, key: str, *, in_doubt: bool = False) -> Sender:
        shard = keys.shard_of_key(key)
        if self._required is None:
            primary = self.primaries.of(shard)
            # A primary that had a replica may since have failed over to it, and have none now.
            is_stale = primary.has_replica and time.monotonic() - primary.seen_at > FRESH_SECONDS
            if in_doubt or is_stale or primary.seen_at == -inf:
                self.primaries.refresh(shard)
        return self._waiting_sender if self.waits_at(shard) else self.sender
