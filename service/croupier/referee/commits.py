"""Makes a change exactly once, whatever else is racing with it and however often it is sent."""

import random
import secrets
import time
from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from croupier.config.settings import Config
from croupier.errors import Declined, RefusedMove, Unavailable, refused_before
from croupier.monitoring import metrics
from croupier.referee import tokens
from croupier.referee.budgets import Budgets, digest_of
from croupier.referee.drafts import Decision, Drafts
from croupier.referee.limits import Limits
from croupier.referee.listener import CommitListener
from croupier.referee.tokens import CLOCK, JOINERS, Requester
from croupier.store.app_writes import Match
from croupier.store.commit import Commit
from croupier.store.old_seeds import without_late_reveal
from croupier.store.records import HOST_HOLDER, RECEIPTS_KEPT, Page, Receipt, Record, Snapshot
from croupier.store.refusals import REFUSAL_BYTES
from croupier.store.store import Loaded, Store
from croupier_engine.refusal import Refusal
from croupier_engine.table.changes import Outcome
from croupier_engine.table.state.callers import HOST, SPECTATOR, Caller
from croupier_engine.table.state.model import Table

# A request with no key gets a receipt too, under this name. If Redis's reply is lost, the receipt tells
# the server whether the commit went through.
_KEYLESS = "keyless"
_RACE_SECONDS = 5

Decide = Callable[[int, Table, Caller], Outcome]


class Done(Struct, frozen=True):
    page: Page
    caller: Caller
    receipt: Receipt
    is_replay: bool = False


class Commits:
    def __init__(self, store: Store, limits: Limits, listener: CommitListener, config: Config) -> None:
        self._store, self._limits, self._drafts = store, limits, Drafts(store, config)
        self._budgets, self._listener = Budgets(store, config), listener

    def change(self, table_id: str, requester: Requester, decide: Decide, *, limited: bool = True) -> Done:
        """Decides a change and commits it, trying again until it wins any race.

        The cache only speeds up changes that succeed. Refusals, replays and no-ops all come from reading
        Redis.
        """
        commits_seen = None
        if requester.holder != JOINERS and (cached := self._store.cached(table_id)):
            resendings = self._store.resendings
            if done := self._from_cache(*cached, requester, decide, limited):
                return done
            # A resent commit may have been stored. The count will tell if its receipt has since been dropped.
            commits_seen = cached[0].record.commits if resendings != self._store.resendings else None
        for _ in attempts():
            loaded = self.load(table_id, requester)
            if done := self.replayed(loaded, requester):
                return done
            if commits_seen is not None and loaded.snapshot.record.commits - commits_seen > RECEIPTS_KEPT:
                break  # the last attempt's receipt, if it has one, may be gone already
            commits_seen = loaded.snapshot.record.commits
            if done := self.attempt(loaded, requester, decide, limited=limited):
                return done
        raise too_busy()

    def load(self, table_id: str, requester: Requester) -> Loaded:
        loaded = self._store.load(table_id, _owner(requester), requester.key_digest, requester.request)
        if loaded.snapshot.stored_format < 3:
            loaded.snapshot.table = without_late_reveal(self._store, loaded.snapshot.table)
        return loaded

    def replayed(self, loaded: Loaded, requester: Requester) -> Done | None:
        """If this request has been committed before, its first answer again."""
        snapshot, _, receipt, refused = loaded
        # A refused request stays refused, though a corrected one has since used its key.
        if not receipt or (refused and receipt.request != requester.request):
            return None
        caller = _caller(snapshot, requester) if requester.keyed else _keyless_caller(snapshot, requester)
        if receipt.request != requester.request:
            detail = "That Idempotency-Key was used for a different request. Make a new key for each."
            raise Refusal("idempotency_key_reused", detail, {"Idempotency-Key": detail})
        return Done(self._store.read_receipted(snapshot.table.id, receipt), caller, receipt, is_replay=True)

    def attempt(
        self,
        loaded: Loaded,
        requester: Requester,
        decide: Decide,
        *,
        limited: bool = True,
        match: Match | None = None,
    ) -> Done | None:
        """Decides and commits once. Returns None if another commit came first."""
        snapshot, now, _, refused = loaded
        if refused:
            raise _refused_again(snapshot, now, requester, decide, refused)
        try:
            caller, commit = self._decided(snapshot, now, requester, decide, limited)
        except RefusedMove as refusal:
            if self._remember(snapshot, requester, refusal):
                raise
            return None
        if not commit:
            nothing = Receipt(requester.key_digest, requester.request, snapshot.table.version + 1, 0, 0)
            return Done(Page(snapshot, nothing.first_seq, []), caller, nothing)
        return self._commit(replace(commit, match=match), requester, caller)

    def open(
        self, record: Record, requester: Requester, outcome: Outcome, match: Match | None = None
    ) -> Done | None:
        """Commits a new table. Returns None if its join code or its idempotency key has just been taken."""
        decision = Decision(record.created_at, requester, _owner(requester), outcome)
        self._budgets.check(requester, None)
        commit = self._drafts.of_new_table(_with_opener(record, requester), decision)
        return self._commit(replace(commit, match=match), requester, HOST)

    def _remember(self, snapshot: Snapshot, requester: Requester, refusal: Refusal) -> bool:
        """Stores a refusal under its key. Returns False if another copy of the request was answered first."""
        if not requester.keyed:
            return True
        self._budgets.charge(self._budgets.payer(requester, snapshot), REFUSAL_BYTES)
        return self._store.refuse(
            snapshot.table.id, _owner(requester), requester.key_digest, requester.request, refusal.code
        )

    def _from_cache(
        self, snapshot: Snapshot, now: int, requester: Requester, decide: Decide, limited: bool
    ) -> Done | None:
        try:
            caller, commit = self._decided(snapshot, now, requester, decide, limited)
        except Exception:  # a refusal, or a fault, counts only if the stored table gives it too
            return None
        try:
            return self._commit(replace(commit, from_cache=True), requester, caller) if commit else None
        except Declined:  # it may be a retry, whose receipt can still be read
            return None

    def _decided(
        self, snapshot: Snapshot, now: int, requester: Requester, decide: Decide, limited: bool
    ) -> tuple[Caller, Commit | None]:
        caller, record = _caller(snapshot, requester), snapshot.record
        # A move's budget is checked first, since bots may follow it with a hundred moves. A join's is
        # checked last, or its refusal would tell a right code from a wrong one.
        checks_first = requester.is_move or requester.holder == CLOCK
        if checks_first:
            self._budgets.check(requester, snapshot)
        outcome = decide(now, snapshot.table, caller)
        if not outcome.events:
            return caller, None
        if limited and not checks_first:
            self._budgets.check(requester, snapshot)
        if limited:
            record = self._limits.with_change(_with_opener(record, requester), requester.holder, now)
        return caller, self._drafts.of_change(
            snapshot, record, Decision(now, requester, _owner(requester), outcome)
        )

    def _commit(self, commit: Commit, requester: Requester, caller: Caller) -> Done | None:
        payer, page = self._budgets.payer(requester, commit.before), None
        size = commit.size if payer else 0
        self._budgets.charge(payer, size)  # before the commit, or concurrent requests would all pass
        self._listener.sending(commit)
        try:
            page = self._store.commit(commit)
        finally:
            if not page:
                self._budgets.charge(payer, -size)
                self._listener.unconfirmed(commit)
        if not page:
            if not commit.from_cache:
                metrics.CLASHES.inc()
            return None
        self._listener.stored(commit, page)
        return Done(page, caller, commit.receipt)


def _refused_again(snapshot: Snapshot, now: int, requester: Requester, decide: Decide, code: str) -> Refusal:
    """Repeats a stored refusal. Only its code is stored, so the engine is asked for the wording if it still
    refuses."""
    caller = _caller(snapshot, requester)
    try:
        decide(now, snapshot.table, caller)
    except Refusal as refusal:
        if refusal.code == code:
            return refusal
    return RefusedMove(refused_before(code, snapshot.table.settings.language), snapshot.table, caller)


def _with_opener(record: Record, requester: Requester) -> Record:
    """Records who opened the table. An older table has no opener, so its host's next change supplies one."""
    if record.opened_by or record.app or requester.holder not in (tokens.CREATOR, HOST_HOLDER):
        return record
    return replace(record, opened_by=digest_of(requester.address))


def _owner(requester: Requester) -> str:
    """The name under which this request's receipt is stored."""
    return requester.holder if requester.keyed or requester.holder in (CLOCK, tokens.CREATOR) else _KEYLESS


def _caller(snapshot: Snapshot, requester: Requester) -> Caller:
    if requester.shown:
        return tokens.recognise_shown(snapshot, requester.shown)
    needs_no_token = requester.holder in (JOINERS, CLOCK, tokens.CREATOR)
    if needs_no_token and not requester.is_app:
        return SPECTATOR
    return tokens.authenticate(snapshot, requester.credential)


def _keyless_caller(snapshot: Snapshot, requester: Requester) -> Caller:
    """The caller of a keyless request that was stored. Its token may be dead, if the request was to leave."""
    return tokens.recognise(snapshot, requester.credential or "") or SPECTATOR


def attempts() -> Iterator[None]:
    """After a clash, waits a little longer each time, so that racers spread out."""
    give_up_at, longest = time.monotonic() + _RACE_SECONDS, 0.002
    while time.monotonic() < give_up_at:
        yield
        time.sleep(random.uniform(0, longest))
        longest = min(2 * longest, 0.1)


def too_busy() -> Unavailable:
    return Unavailable("The table is changing too fast for this request to get a turn.")


def by_the_clock() -> Requester:
    return Requester(None, CLOCK, secrets.token_hex(16), keyed=False, request=bytes(8))
