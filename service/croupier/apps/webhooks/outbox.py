"""An app's webhooks that are still to be delivered: one entry for a table, however much it changes."""

import random
from typing import Any, Literal, NamedTuple, get_args

import msgspec

from croupier.config.settings import Config
from croupier.errors import Unavailable
from croupier.redis import keys
from croupier.redis.link import Link
from croupier.store.app_writes import WEBHOOK_PATIENCE_MS, outbox_ms
from croupier.store.scripts import store_script

_FIRST_WAIT_MS, _LONGEST_WAIT_MS = 1000, 60_000
_JITTER = 1.5  # the most by which a wait is stretched
_MOST_EVENTS = 200
_CLAIM, _SETTLE, _SURVEY, _WAKE = (
    store_script(__package__, name) for name in ("claim", "settle", "ages", "wake")
)

# Deliveries that have failed wait apart, so that they never take the turn of those that have not.
Queue = Literal["outbox", "retries"]


class Delivery(msgspec.Struct, frozen=True):
    """One table's events after `after`, up to `last`. The final delivery of a deleted table has no events."""

    after: int
    last: int
    since: int
    lease: int
    reset: bool
    failures: int = 0
    deleted: bool = False
    deleted_at: int = 0  # set only if it differs from `since`

    @property
    def is_deletion(self) -> bool:
        return self.deleted and self.last <= self.after


class Failure(NamedTuple):
    reason: str  # for the log, so it quotes neither the URL nor the reply
    retry_after_ms: int = 0
    is_gone: bool = False


class Settled(NamedTuple):
    outcome: str  # made, skipped, failed, given_up or stale
    wait: int | None  # the milliseconds until the table's next delivery


class Claim(NamedTuple):
    deliveries: dict[str, Delivery]  # by table
    waits: dict[Queue, int]  # for each queue that is not empty, the milliseconds until its next is due


class Outbox:
    def __init__(self, link: Link, replicated_link: Link, app: str, config: Config) -> None:
        self._link, self._replicated_link, self._app = link, replicated_link, app
        self._lasts_ms, self._lease_ms = outbox_ms(config), 1000 * config.timers.webhook_lease

    def claim(self, queue: Queue, shard: str, most: int) -> Claim:
        own = keys.of_app(shard, self._app, *keys.OUTBOX)
        claimed, *waits = self._replicated_link.run(
            _CLAIM,
            **own,
            queue=own[queue],
            most=most,
            most_events=_MOST_EVENTS,
            lease_ms=self._lease_ms,
            table_prefix=keys.table_prefix(shard),
            log_prefix=keys.log_prefix(shard),
        )
        return Claim(
            {table_id.decode(): msgspec.json.decode(it, type=Delivery) for table_id, it in claimed},
            {name: wait for name, wait in zip(get_args(Queue), waits, strict=True) if wait is not None},
        )

    def settle(
        self, table_id: str, delivery: Delivery, result: Failure | Literal["made", "skipped"]
    ) -> Settled:
        arguments: dict[str, Any] = keys.of_app(keys.shard_of(table_id), self._app, *keys.OUTBOX)
        arguments.update(id=table_id, lease=delivery.lease, outbox_ms=self._lasts_ms)
        if delivery.is_deletion:
            arguments.update(is_deletion=1, kept=[keys.deleted(table_id), keys.log(table_id)])
        elif not delivery.deleted:
            arguments.update(table=keys.table(table_id))
        if isinstance(result, Failure):
            least = max(result.retry_after_ms, _FIRST_WAIT_MS)
            arguments.update(outcome="failed", patience_ms=WEBHOOK_PATIENCE_MS, least_wait_ms=least)
            arguments.update(wait_ms=max(least, _backoff_ms(delivery, result)))
        else:
            arguments.update(outcome=result)
        outcome, wait = self._link.run(_SETTLE, **arguments)
        return Settled(outcome.decode(), wait)

    def wake(self, shard: str) -> None:
        self._link.run(_WAKE, **keys.of_app(shard, self._app, "deliveries", "retries"))

    def ages(self, shards: str = keys.SHARDS) -> dict[str, int | Unavailable]:
        """For each shard with a backlog, the milliseconds that its oldest change has waited, or the error
        from asking."""
        ages = self._link.across(_SURVEY, lambda shard: keys.of_app(shard, self._app, "backlog"), shards)
        return {shard: age for shard, age in ages.items() if age is not None}


def _backoff_ms(delivery: Delivery, failure: Failure) -> int:
    wait = _LONGEST_WAIT_MS if failure.is_gone else min(_FIRST_WAIT_MS << delivery.failures, _LONGEST_WAIT_MS)
    return round(wait * random.uniform(1, _JITTER))
