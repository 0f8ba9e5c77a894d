"""One method for each thing that can be asked of a table."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Concatenate, ParamSpec

import msgspec
from msgspec.structs import replace

from croupier.config.apps import App
from croupier.errors import Corrupt, RefusedMove, is_gone_or_corrupt
from croupier.monitoring import metrics
from croupier.redis import keys
from croupier.referee import commits, tokens
from croupier.referee.commits import Commits, Decide, Done
from croupier.referee.limits import JOINS, NEW_TABLES, WRONG_CODES, Limits, Source
from croupier.referee.listener import CommitListener
from croupier.referee.replies import CreatedTable, Seated, SeatToken
from croupier.referee.splicing import Spliced, spliced
from croupier.referee.tokens import Credential, Requester, Viewpoint
from croupier.store.records import Record
from croupier.store.store import Store
from croupier_engine.layout.shapes import Layout
from croupier_engine.moves import Move
from croupier_engine.refusal import Refusal
from croupier_engine.table import changes
from croupier_engine.table.changes import Outcome
from croupier_engine.table.seats.arrivals import code_not_found
from croupier_engine.table.state.callers import HOST, SPECTATOR, Caller, require_host
from croupier_engine.table.state.model import Table
from croupier_engine.table.state.requests import (
    ClaimAnswer,
    JoinRequest,
    Leaving,
    NewSeat,
    NewTable,
    Rebuy,
    RematchRequest,
    SeatChanges,
    TableChanges,
)
from croupier_engine.table.state.translation import translator_for
from croupier_engine.table.views.help import Help, help_for
from croupier_engine.table.views.layout import layout
from croupier_engine.table.views.settlement import Settlement, settlement
from croupier_engine.table.views.summary import Summary, summary
from croupier_engine.table.views.table_view import TableView

P = ParamSpec("P")
_new_seed = partial(secrets.token_bytes, 32)


class Referee:
    def __init__(self, store: Store, commits: Commits, limits: Limits, listener: CommitListener) -> None:
        self._store, self._commits, self._limits, self._listener = store, commits, limits, listener

    def create(self, requester: Requester, source: Source, request: NewTable) -> CreatedTable:
        snapshot = self._created(requester, source, request).page.snapshot
        mint = partial(tokens.mint, snapshot.record.salt, requester, 1)
        seat_tokens = [
            SeatToken(seat, mint(seat)) for seat, entry in enumerate(request.players) if not entry.bot
        ]
        return CreatedTable(snapshot.views.seen_by(HOST), mint(None), seat_tokens)

    def _created(self, requester: Requester, source: Source, request: NewTable) -> Done:
        key = requester.key_digest
        for attempt, _ in enumerate(commits.attempts()):
            existing, now = self._store.find_by_create_key(key)
            if existing and (
                done := self._commits.replayed(self._commits.load(existing, requester), requester)
            ):
                return done
            outcome = new_table(now, requester, request, keys.shard_for(key))
            if not attempt:
                self._limits.check(NEW_TABLES, source, add=True)
            record = new_record(now, requester, create_key=key if requester.keyed else None)
            if done := self._commits.open(record, requester, outcome):
                return done
        raise commits.too_busy()

    def look(self, table_id: str, viewpoint: Viewpoint) -> TableView:
        snapshot = self._store.get(table_id)
        return snapshot.views.seen_by(tokens.caller_for(snapshot, viewpoint))

    def summarise(self, table_id: str, viewpoint: Viewpoint) -> Summary:
        snapshot = self._store.get(table_id)
        return summary(snapshot.table, snapshot.views.seen_by(tokens.caller_for(snapshot, viewpoint)))

    def layout(self, table_id: str, viewpoint: Viewpoint) -> Layout:
        snapshot = self._store.get(table_id)
        return layout(snapshot.table, snapshot.views.shared, tokens.caller_for(snapshot, viewpoint).seat)

    def help(self, table_id: str, viewpoint: Viewpoint) -> Help:
        snapshot = self._store.get(table_id)
        tokens.caller_for(snapshot, viewpoint)
        return help_for(snapshot.table)

    def settlement(self, table_id: str, viewpoint: Viewpoint) -> Settlement:
        snapshot = self._store.get(table_id)
        tokens.caller_for(snapshot, viewpoint)
        return settlement(snapshot.table)

    def language(self, table_id: str) -> str:
        return self._store.outline(table_id).table.settings.language

    def table_with(self, code: str, source: Source) -> str:
        """The id of the table with that join code, or "". Wrong codes are counted and limited."""
        table_id = self._store.find_by_code(code)
        self._limits.check(WRONG_CODES, source, add=not table_id)
        return table_id or ""

    def change_table(self, table_id: str, requester: Requester, request: TableChanges) -> Spliced:
        return self._update(table_id, requester, _by(changes.change_table, request))

    def change_code(self, table_id: str, requester: Requester) -> Spliced:
        def decide(now: int, table: Table, caller: Caller) -> Outcome:
            return changes.change_code(now, table, caller, _new_code(table))

        return self._update(table_id, requester, decide)

    def rematch(self, table_id: str, requester: Requester, request: RematchRequest) -> Spliced:
        return self._update(table_id, requester, _with_stored_refusals(_by(changes.rematch, request)))

    def delete(self, table_id: str, credential: Credential) -> None:
        try:
            snapshot = self._store.load(table_id).snapshot
        except Corrupt:
            info, record = self._store.read_corrupt(table_id)
            tokens.require_host_of_corrupt(info, record, credential)
            self._store.delete(table_id, info, None)
        else:
            with translator_for(snapshot.table):
                require_host(tokens.authenticate(snapshot, credential), "delete the table")
            info = snapshot.deletion_info
            self._store.delete(table_id, info, snapshot)
        self._listener.deleted(table_id, info.app if info else None)

    def act(self, table_id: str, requester: Requester, move_at: Callable[[Table], Move]) -> Done:
        """`move_at` reads the body as the table's game does. One that it refuses is not stored as refused."""

        def decide(now: int, table: Table, caller: Caller) -> Outcome:
            act = _by(changes.act, move_at(table), b"" if table.playing else _new_seed())
            return _with_stored_refusals(act)(now, table, caller)

        return self._commits.change(table_id, replace(requester, is_move=True), decide)

    def join(self, requester: Requester, source: Source, request: JoinRequest) -> Seated:
        def decide(now: int, table: Table, caller: Caller) -> Outcome:
            # Past the limit, the answer must not tell a right code from a wrong one.
            self._limits.check(WRONG_CODES, source, add=table.join_code != request.code)
            self._limits.check(JOINS, source, add=False)
            return changes.join(now, table, request, requester.is_app, caller)

        if not (table_id := self._store.find_by_code(request.code)):
            self._limits.check(WRONG_CODES, source, add=True)
            raise code_not_found()
        done = self._commits.change(table_id, requester, decide)
        if not done.is_replay:
            with suppress(Refusal):  # the join has happened, even if this is over the limit
                self._limits.check(JOINS, source, add=True)
        return as_newcomer(done, requester)

    def answer_claim(self, table_id: str, requester: Requester, seat: int, answer: ClaimAnswer) -> Spliced:
        """The reply is for the caller as they are afterwards, since the answer can stop or restore their own
        token."""
        token = requester.credential if isinstance(requester.credential, str) else None

        def decide(now: int, table: Table, caller: Caller) -> Outcome:
            judge = _by(changes.answer_claim, seat, answer)
            return (judge if caller.role == "spectator" else _with_stored_refusals(judge))(now, table, caller)

        # Not rate limited, or whoever took a seat could use up its count and stop its owner taking it back.
        done = self._commits.change(table_id, replace(requester, shown=token), decide, limited=False)
        return spliced(
            done.page, tokens.recognise(done.page.snapshot, requester.credential or "") or SPECTATOR
        )

    def add_seat(self, table_id: str, requester: Requester, entry: NewSeat) -> Seated:
        done = self._commits.change(table_id, requester, _by(changes.add_seat, entry))
        return _seated(done, None if entry.bot else requester)

    def change_seat(self, table_id: str, requester: Requester, seat: int, request: SeatChanges) -> Spliced:
        return self._update(table_id, requester, _by(changes.change_seat, seat, request))

    def add_chips(self, table_id: str, requester: Requester, seat: int, request: Rebuy) -> Spliced:
        return self._update(table_id, requester, _with_stored_refusals(_by(changes.add_chips, seat, request)))

    def remove_seat(self, table_id: str, requester: Requester, seat: int, how: Leaving) -> Spliced:
        def decide(now: int, table: Table, caller: Caller) -> Outcome:
            return changes.remove_seat(now, table, caller, seat, how, _new_code(table))

        # Never rate limited, so that anyone can always go, and a flooder can always be kicked.
        done = self._commits.change(table_id, requester, decide, limited=False)
        return spliced(done.page, SPECTATOR if done.caller.seat == seat else done.caller)

    def replace_token(self, table_id: str, requester: Requester, seat: int) -> Seated:
        decide = _by(changes.take_over_seat, seat, by_app=requester.is_app)
        return _seated(self._commits.change(table_id, requester, decide), requester)

    def tick(self, table_id: str, steady_ms: Callable[[], int], grace_ms: int) -> int | None:
        """Makes the moves that are due. `steady_ms` says how long ago the last outage ended.

        If the grace after an outage leaves nothing to do yet, it postpones the deadline, and returns the
        milliseconds until then.
        """
        due, wait = None, 0

        def decide(now: int, table: Table, caller: Caller) -> Outcome:
            nonlocal wait, due
            try:
                seed = b"" if table.playing else _new_seed()
                outcome = changes.tick(now, table, seed, now - steady_ms(), grace_ms)
            except Exception as error:  # the engine is pure, so it would fail again until the table changes
                self._store.reschedule(table_id, None, table.version)
                raise RuntimeError("a due move failed") from error
            due, wait = outcome.due, (outcome.due or now) - now
            return outcome

        try:
            page = self._commits.change(table_id, commits.by_the_clock(), decide, limited=False).page
        except Refusal as refusal:
            if not is_gone_or_corrupt(refusal):
                raise
            self._store.reschedule(table_id, None)
        else:
            metrics.TICKS.inc(bool(page.events))
            if not page.events and wait > 0:
                self._store.reschedule(table_id, due, page.snapshot.table.version)
                return wait
        return None

    def _update(self, table_id: str, requester: Requester, decide: Decide) -> Spliced:
        done = self._commits.change(table_id, requester, decide)
        return spliced(done.page, done.caller)


def new_table(now: int, requester: Requester, request: NewTable, shard: str) -> Outcome:
    return changes.create_table(
        now, request, keys.new_table_id(shard), keys.new_join_code(shard), _new_seed(), requester.is_app
    )


def _new_code(table: Table) -> str:
    return keys.new_join_code(keys.shard_of(table.id))


def new_record(
    now: int, requester: Requester, *, create_key: bytes | None = None, pool: str | None = None
) -> Record:
    app = requester.credential.name if isinstance(requester.credential, App) else None
    return Record(b"", secrets.token_bytes(16), {}, now, now, create_key, app=app, pool=pool)


def as_newcomer(done: Done, requester: Requester) -> Seated:
    """The reply to a join. A replay may come after the new token has died, and then shows only the public
    view."""
    caller = tokens.recognise(done.page.snapshot, _token(done, requester)) or SPECTATOR
    return replace(_seated(replace(done, caller=caller), requester), mark=_mark(done))


def _mark(done: Done) -> str | None:
    """The mark of the claim that a join made, if it made one. It is read from the events so that a replay has
    it."""
    events = msgspec.to_builtins(done.page.events)
    return next((event["seat_claimed"]["mark"] for event in events if event["type"] == "seat_claimed"), None)


def _by(
    change: Callable[Concatenate[int, Table, Caller, P], Outcome], *args: P.args, **more: P.kwargs
) -> Decide:
    return lambda now, table, caller: change(now, table, caller, *args, **more)


def _with_stored_refusals(decide: Decide) -> Decide:
    """Has the change's refusals stored, so that a copy which is delivered later cannot succeed."""

    def judged(now: int, table: Table, caller: Caller) -> Outcome:
        try:
            return decide(now, table, caller)
        except Refusal as refusal:
            raise RefusedMove(refusal, table, caller) from None

    return judged


def _token(done: Done, requester: Requester) -> str:
    return tokens.mint(done.page.snapshot.record.salt, requester, done.receipt.first_seq, done.receipt.seat)


def _seated(done: Done, token_to: Requester | None) -> Seated:
    token = _token(done, token_to) if token_to else None
    return Seated(done.page.snapshot.views.seen_by(done.caller), done.receipt.seat, token)
