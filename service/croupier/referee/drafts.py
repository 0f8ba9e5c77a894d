"""Turns what the engine decided into a commit: the new record, its tokens and its receipt."""

from msgspec import Struct
from msgspec.structs import replace

from croupier.config.settings import Config
from croupier.referee import tokens
from croupier.referee.tokens import Requester
from croupier.store.commit import Commit
from croupier.store.old_rounds import OldRounds
from croupier.store.records import Receipt, Record, Snapshot, entries_of, milliseconds
from croupier.store.store import Store
from croupier_engine.table.changes import Outcome
from croupier_engine.table.state import saving
from croupier_engine.table.state.events import SeatAdded, SeatLeft
from croupier_engine.table.state.model import PastRound, Table
from croupier_engine.table.views import history

_OLD_CODES_KEPT = 4
# An index must outlive its tables. It gets this much to spare, so that most commits need not renew it.
_INDEX_SPARE_MS = 3600 * 1000


class Decision(Struct, frozen=True):
    now: int
    requester: Requester
    owner: str  # whose receipts this one is kept with
    outcome: Outcome


class Drafts:
    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._ttl_ms = store, 1000 * config.table_ttl_seconds

    def of_new_table(self, record: Record, decision: Decision) -> Commit:
        people = [seat.number for seat in decision.outcome.table.seats if not seat.bot]
        return self._draft(None, record, decision, [None, *people], [])

    def of_change(self, before: Snapshot, record: Record, decision: Decision) -> Commit:
        table, seated = decision.outcome.table, decision.outcome.seated
        if (table.claims, table.displaced) != (before.table.claims, before.table.displaced):
            record = _after_handovers(record, decision.outcome)
        if any(isinstance(event.detail, SeatAdded | SeatLeft) for event in decision.outcome.events):
            record = _after_comings_and_goings(record, table)
        if table.join_code != before.table.join_code:
            record = replace(record, old_codes=(*record.old_codes, before.table.join_code)[-_OLD_CODES_KEPT:])
        older: list[PastRound] = []
        if before.stored_format == 1:
            old = OldRounds(self._store, before.table)
            decision, older = replace(decision, outcome=_with_start(decision.outcome, old)), old.finished
        holders: list[int | None] = [] if seated is None or table.seat(seated).bot else [seated]
        return self._draft(before, record, decision, holders, older)

    def _draft(
        self,
        before: Snapshot | None,
        record: Record,
        decision: Decision,
        holders: list[int | None],
        older: list[PastRound],
    ) -> Commit:
        now, requester, outcome = decision.now, decision.requester, decision.outcome
        table, count, expires_at = outcome.table, len(outcome.events), now + self._ttl_ms
        receipt = Receipt(
            requester.key_digest, requester.request, table.version - count + 1, count, outcome.seated or 0
        )
        record = replace(
            record,
            table=saving.save(table),
            changed_at=now,
            expires_at=expires_at,
            commits=record.commits + 1,
        )
        if holders:
            minted = (tokens.mint(record.salt, requester, receipt.first_seq, seat) for seat in holders)
            claim = outcome.claimed and tokens.unseated_holder(outcome.claimed)
            digests = {claim or tokens.holder_of(token): tokens.digest(token) for token in minted}
            record = replace(record, tokens=record.tokens | digests)
        if record.app and record.indexed_until < expires_at:
            record = replace(record, indexed_until=expires_at + min(self._ttl_ms, _INDEX_SPARE_MS))
        past_rounds = [*older, *map(history.with_hand_history, outcome.finished)]
        after = Snapshot.new(record, table)
        return Commit(
            before, after, entries_of(outcome.events, now), past_rounds, outcome.due, decision.owner, receipt
        )


def _after_handovers(record: Record, outcome: Outcome) -> Record:
    """Moves tokens to and from their seats, and drops those that can no longer get one."""
    digests, table = dict(record.tokens), outcome.table
    for seat, to, displaced in outcome.handovers:
        if displaced:
            digests[tokens.unseated_holder(displaced)] = digests[tokens.holder(seat)]
        digests[tokens.holder(seat)] = digests[tokens.unseated_holder(to)]
    wanted = {tokens.unseated_holder(it.number) for it in table.claims + table.displaced}
    kept = {
        name: it for name, it in digests.items() if name in wanted or not name.startswith(tokens.UNSEATED)
    }
    return replace(record, tokens=kept)


def _after_comings_and_goings(record: Record, table: Table) -> Record:
    """Puts leavers' tokens aside, and drops those whose seats have been given back or forgotten."""
    of_seats = (tokens.SEATED, tokens.LEFT)
    digests = {name: it for name, it in record.tokens.items() if not name.startswith(of_seats)}
    for seat in table.seats:
        own, aside = tokens.holder(seat.number), tokens.left_holder(seat.number)
        if seat.status != "left":
            name, digest = own, record.tokens.get(own)
        else:
            name, digest = aside, record.tokens.get(own) or record.tokens.get(aside)
        if digest and not seat.merged:
            digests[name] = digest
    gone = record.tokens.keys() - digests.keys()
    counts = {name: count for name, count in record.changes_this_minute.items() if name not in gone}
    return replace(record, tokens=digests, changes_this_minute=counts)


def _with_start(outcome: Outcome, old: OldRounds) -> Outcome:
    """Format 1 did not note when its current round began."""
    if not old.started:
        return outcome
    start = {"started_at": milliseconds(old.started["at"]), "first_seq": old.started["seq"]}
    table, finished = outcome.table, outcome.finished
    if table.round and not table.round.first_seq:
        table = replace(table, round=replace(table.round, **start))
    finished = [it if it.past.first_seq else it._replace(past=replace(it.past, **start)) for it in finished]
    return replace(outcome, table=table, finished=finished)
