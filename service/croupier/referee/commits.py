"""Makes a change exactly once, whatever else is racing with it and however often it is sent."""

import random
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from croupier import metrics
from croupier.config import Config
from croupier.errors import Unavailable, rate_limited
from croupier.referee import tokens
from croupier.referee.tokens import Sender
from croupier.store.records import RECEIPTS_KEPT, Receipt, Record, Snapshot, entries_of
from croupier.store.tables import Commit, Loaded, Page, Store
from croupier_engine.refusal import Refusal
from croupier_engine.table import saving
from croupier_engine.table.callers import SPECTATOR, Caller
from croupier_engine.table.changes import Outcome
from croupier_engine.table.model import Table

# Whose receipts are whose, besides each token holder's. A request with no key has a receipt too,
# kept apart, so that the server can tell whether a commit whose reply it lost went through.
CREATOR, JOINERS, KEYLESS, CLOCK = "creator", "joiners", "keyless", "clock"
_RACE_SECONDS = 5

Decide = Callable[[int, Table, Caller], Outcome]


class Done(NamedTuple):
    page: Page
    caller: Caller
    receipt: Receipt


class Commits:
    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._config = store, config
        self.on_deadline: Callable[[str, int], None] = lambda table_id, milliseconds: None

    def change(
        self,
        table_id: str,
        sender: Sender,
        decide: Decide,
        *,
        token_for: Callable[[Table], int] | None = None,
        joining: bool = False,
        limited: bool = True,
    ) -> Done:
        """`token_for` picks the seat of the changed table that gets a new token."""
        shelf = KEYLESS if not sender.keyed else JOINERS if joining else tokens.holder_of(sender.token or "")
        caller, commits_seen = SPECTATOR, None
        for _ in attempts():
            loaded = self._store.load(table_id, shelf, sender.key_digest)
            snapshot, now, receipt = loaded
            # A keyless receipt is this very request's, which may have killed its own token by leaving.
            if not joining and (sender.keyed or not receipt):
                caller = tokens.authenticate(snapshot, sender.token)
            if receipt:
                return Done(self.replay(loaded, sender), caller, receipt)
            if commits_seen is not None and snapshot.record.commits - commits_seen > RECEIPTS_KEPT:
                break  # the last attempt's receipt, if it has one, may be gone already
            commits_seen = snapshot.record.commits

            outcome = decide(now, snapshot.table, caller)
            seat = token_for(outcome.table) if token_for else 0
            receipt = receipt_for(sender, outcome, seat)
            if not outcome.events:
                return Done(Page(snapshot, receipt.first_seq, []), caller, receipt)
            record = self._counted(snapshot.record, now) if limited else snapshot.record
            if token_for and not outcome.table.seat(seat).bot:
                record = with_tokens(record, sender, receipt, [seat])
            if page := self.commit(snapshot.revision, record, now, outcome, shelf, receipt):
                return Done(page, caller, receipt)
        raise too_busy()

    def replay(self, loaded: Loaded, sender: Sender) -> Page:
        snapshot, _, receipt = loaded
        if not receipt or receipt.request != sender.request:
            detail = "That Idempotency-Key was used for a different request. Make a new key for each."
            raise Refusal("idempotency_key_reused", detail, {"Idempotency-Key": detail})
        page = self._store.read(snapshot.table.id, receipt.first_seq - 1, receipt.events)
        still_kept = max(receipt.first_seq + receipt.events - page.first_seq, 0)
        return page._replace(events=page.events[:still_kept])

    def commit(
        self, previous: bytes, record: Record, now: int, outcome: Outcome, shelf: str, receipt: Receipt
    ) -> Page | None:
        table, entries = outcome.table, entries_of(outcome.events, now)
        record = replace(
            record,
            table=saving.save(table),
            tokens=_alive(record.tokens, table),
            expires_at=now + 1000 * self._config.table_ttl_seconds,
            commits=record.commits + 1,
        )
        snapshot = Snapshot(secrets.token_bytes(12), record, table)
        page = self._store.commit(Commit(previous, snapshot, entries, outcome.due, shelf, receipt))
        if not page:
            metrics.CLASHES.inc()
        elif outcome.due is not None:
            self.on_deadline(table.id, outcome.due - now)
        return page

    def _counted(self, record: Record, now: int) -> Record:
        """The count is committed with the table, so it is exact across replicas and costs no call."""
        if now >= record.minute_ends_at:
            return replace(record, minute_ends_at=now + 60_000, changes_this_minute=1)
        if self._config.rate_limits and record.changes_this_minute >= self._config.changes_per_minute:
            raise rate_limited("changes to this table", record.minute_ends_at - now)
        return replace(record, changes_this_minute=record.changes_this_minute + 1)


def attempts() -> Iterator[None]:
    """After a clash, waits a little longer each time, so that racers spread out."""
    give_up_at, longest = time.monotonic() + _RACE_SECONDS, 0.002
    while time.monotonic() < give_up_at:
        yield
        time.sleep(random.uniform(0, longest))
        longest = min(2 * longest, 0.1)


def too_busy() -> Unavailable:
    return Unavailable("The table is changing too fast for this request to get a turn.")


def receipt_for(sender: Sender, outcome: Outcome, seat: int = 0) -> Receipt:
    count = len(outcome.events)
    return Receipt(sender.key_digest, sender.request, outcome.table.version - count + 1, count, seat)


def with_tokens(record: Record, sender: Sender, receipt: Receipt, seats: Sequence[int | None]) -> Record:
    minted = (tokens.mint(record.salt, sender, receipt.first_seq, seat) for seat in seats)
    return replace(record, tokens=record.tokens | {tokens.holder_of(t): tokens.digest(t) for t in minted})


def _alive(digests: dict[str, bytes], table: Table) -> dict[str, bytes]:
    gone = [tokens.holder(seat.number) for seat in table.seats if seat.status == "left"]
    return {name: digest for name, digest in digests.items() if name not in gone} if gone else digests
