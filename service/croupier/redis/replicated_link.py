"""The link for whatever a change's answer rests on. It answers only once replicas have all that it saw."""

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
        self._strictly = config.wait_replicas  # None for one replica wherever there is one
        self.primaries = Primaries(link)
        kind = ReplicatedClusterSender if link.topology.kind == "cluster" else ReplicatedPipeline
        self._waiting_sender: Sender = kind(link.topology, self._strictly or 1)

    def waits_at(self, shard: str) -> bool:
        """As far as is known without asking."""
        return self.primaries.of(shard).has_replica if self._strictly is None else self._strictly > 0

    def is_time_to_ask(self, shard: str) -> bool:
        """Whether a commit should make sure that there is still no replica, which costs it no call."""
        if self._strictly is not None:
            return False
        primary, now = self.primaries.of(shard), time.monotonic()
        if is_time := not primary.has_replica and now - primary.asked_at > FRESH_SECONDS:
            primary.asked_at = now
        return is_time

    def _sender_for(self, key: str, *, in_doubt: bool = False) -> Sender:
        shard = keys.shard_of_key(key)
        if self._strictly is None:
            primary = self.primaries.of(shard)
            # One that had a replica may since have been replaced by it.
            is_stale = primary.has_replica and time.monotonic() - primary.seen_at > FRESH_SECONDS
            if in_doubt or is_stale or primary.seen_at == -inf:
                self.primaries.refresh(shard)
        return self._waiting_sender if self.waits_at(shard) else self.sender
