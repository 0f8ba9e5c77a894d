"""One method for each thing that can be asked of a table."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec

from croupier import metrics
from croupier.config import Config
from croupier.errors import RefusedMove, rate_limited
from croupier.referee import commits, tokens
from croupier.referee.commits import Commits, Decide, Done
from croupier.referee.replies import CreatedTable, Seated, SeatToken, Update, update
from croupier.referee.tokens import Sender
from croupier.store import keys
from croupier.store.records import Record, Snapshot
from croupier.store.tables import Store
from croupier_engine.moves import Move
from croupier_engine.refusal import Refusal
from croupier_engine.table import changes, rounds, turns
from croupier_engine.table.callers import HOST, SPECTATOR, Caller, require_host
from croupier_engine.table.changes import Outcome
from croupier_engine.table.model import Table
from croupier_engine.table.requests import (
    JoinRequest,
    NewSeat,
    NewTable,
    SeatChanges,
    StartRound,
    TableChanges,
)
from croupier_engine.table.views import TableView

P = ParamSpec("P")
_new_seed = partial(secrets.token_bytes, 32)
_THE_CLOCK = Sender(token=None, key="", keyed=False, request=b"")


class Referee:
    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._config = store, config
        self.commits = Commits(store, config)

    def create(self, sender: Sender, address: str, request: NewTable) -> CreatedTable:
        humans = [seat for seat, entry in enumerate(request.players) if not entry.bot]
        snapshot = self._created(sender, address, request, [None, *humans])
        mint = partial(tokens.mint, snapshot.record.salt, sender, 1)
        seat_tokens = [SeatToken(seat, mint(seat)) for seat in humans]
        return CreatedTable(snapshot.views.seen_by(HOST), mint(None), seat_tokens)

    def _created(
        self, sender: Sender, address: str, request: NewTable, holders: list[int | None]
    ) -> Snapshot:
        key = sender.key_digest
        shard = keys.shard_for(key)
        for attempt, _ in enumerate(commits.attempts()):
            existing, now = self._store.find_by_create_key(key)
            if existing:
                return self.commits.replay(self._store.load(existing, commits.CREATOR, key), sender).snapshot
            table_id, code = keys.new_table_id(shard), keys.new_join_code(shard)
            outcome = changes.create_table(now, request, table_id, code, _new_seed())
            if not attempt:
                self._limit("new tables", address, self._config.tables_per_minute, add=True)
            receipt = commits.receipt_for(sender, outcome)
            record = Record(b"", secrets.token_bytes(16), {}, now, now, key if sender.keyed else None)
            record = commits.with_tokens(record, sender, receipt, holders)
            if page := self.commits.commit(b"", record, now, outcome, commits.CREATOR, receipt):
                return page.snapshot
        raise commits.too_busy()

    def look(self, table_id: str, token: str | None, seat: int | None) -> TableView:
        snapshot = self._store.load(table_id).snapshot
        return snapshot.views.seen_by(tokens.looking(snapshot, token, seat))

    def change_table(self, table_id: str, sender: Sender, request: TableChanges) -> Update:
        return self._update(table_id, sender, _by(changes.change_table, request))

    def delete(self, table_id: str, token: str | None) -> None:
        snapshot = self._store.load(table_id).snapshot
        require_host(tokens.authenticate(snapshot, token), "delete the table")
        self._store.delete(snapshot)

    def act(self, table_id: str, sender: Sender, move: Move) -> Update:
        def decide(now: int, table: Table, caller: Caller) -> Outcome:
            try:
                return changes.act(
                    now, table, caller, move, _new_seed() if isinstance(move, StartRound) else b""
                )
            except Refusal as refusal:
                raise RefusedMove(refusal, turns.actions(table, caller, rounds.offers(table))) from None

        return self._update(table_id, sender, decide)

    def join(self, sender: Sender, address: str, request: JoinRequest) -> Seated:
        table_id = self._store.find_by_code(request.code)
        limit = partial(self._limit, "wrong join codes", address, self._config.wrong_codes_per_minute)
        if not table_id:
            limit(add=True)
            raise Refusal("code_not_found", "No table has that join code. Check it with the host.")

        def decide(now: int, table: Table, caller: Caller) -> Outcome:
            limit(add=False)  # or, past the limit, the answer would still tell a right code from a wrong one
            return changes.join(now, table, request)

        done = self.commits.change(table_id, sender, decide, token_for=_newest, joining=True)
        # A replay can come after the token has died, and must then show no more than the token would.
        caller = tokens.recognise(done.page.snapshot, _token(done, sender)) or SPECTATOR
        return _seated(done._replace(caller=caller), sender)

    def add_seat(self, table_id: str, sender: Sender, entry: NewSeat) -> Seated:
        done = self.commits.change(table_id, sender, _by(changes.add_seat, entry), token_for=_newest)
        return _seated(done, None if entry.bot else sender)

    def change_seat(self, table_id: str, sender: Sender, seat: int, request: SeatChanges) -> Update:
        return self._update(table_id, sender, _by(changes.change_seat, seat, request))

    def remove_seat(self, table_id: str, sender: Sender, seat: int) -> Update:
        # Never rate limited, or a seat that uses up the table's changes could not be kicked.
        done = self.commits.change(table_id, sender, _by(changes.remove_seat, seat), limited=False)
        return update(done.page, SPECTATOR if done.caller.seat == seat else done.caller)

    def replace_token(self, table_id: str, sender: Sender, seat: int) -> Seated:
        done = self.commits.change(
            table_id, sender, _by(changes.take_over_seat, seat), token_for=lambda table: seat
        )
        return _seated(done, sender)

    def tick(self, table_id: str) -> None:
        """Makes the moves that are due. A commit that gets in first has set the deadline anew."""
        try:
            snapshot, now, _ = self._store.load(table_id)
        except Refusal as refusal:
            if refusal.code != "table_not_found":
                raise
            self._store.forget_deadline(table_id)
            return
        outcome = changes.tick(now, snapshot.table)
        receipt = commits.receipt_for(_THE_CLOCK, outcome)
        if outcome.events and self.commits.commit(
            snapshot.revision, snapshot.record, now, outcome, commits.CLOCK, receipt
        ):
            metrics.TICKS.inc()

    def _update(self, table_id: str, sender: Sender, decide: Decide) -> Update:
        done = self.commits.change(table_id, sender, decide)
        return update(done.page, done.caller)

    def _limit(self, what: str, address: str, most: int, *, add: bool) -> None:
        if self._config.rate_limits:
            count, remaining = self._store.count(what.replace(" ", "-"), address, add=add)
            if count >= most:
                raise rate_limited(f"{what} from this address", remaining)


def _by(
    change: Callable[Concatenate[int, Table, Caller, P], Outcome], *args: P.args, **more: P.kwargs
) -> Decide:
    return lambda now, table, caller: change(now, table, caller, *args, **more)


def _newest(table: Table) -> int:
    return len(table.seats) - 1


def _token(done: Done, sender: Sender) -> str:
    return tokens.mint(done.page.snapshot.record.salt, sender, done.receipt.first_seq, done.receipt.seat)


def _seated(done: Done, token_to: Sender | None) -> Seated:
    token = _token(done, token_to) if token_to else None
    return Seated(done.page.snapshot.views.seen_by(done.caller), done.receipt.seat, token)
