"""Tables, their logs, receipts and finished rounds in Redis."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

import msgspec

from croupier.errors import Corrupt, OutOfMemory, Unavailable, table_not_found
from croupier.health.readiness import Readiness
from croupier.monitoring.logs import log, short_id
from croupier.redis import keys
from croupier.redis.link import Link
from croupier.redis.replicated_link import ReplicatedLink
from croupier.redis.scripts import Argument, Script
from croupier.store import refusals
from croupier.store.app_writes import AppWrites
from croupier.store.cache import TableCache
from croupier.store.commit import Commit, arguments_for
from croupier.store.connected import Connected, listed, seats_in, without_suffix
from croupier.store.records import (
    FORMAT,
    LEEWAY_MS,
    NO_CHECK,
    DeletionInfo,
    Page,
    Receipt,
    Snapshot,
    as_sent,
    unpacked,
)
from croupier.store.scripts import store_script
from croupier_engine.refusal import Refusal
from croupier_engine.table.state import saving
from croupier_engine.table.state.model import PastRound, Table

_script = partial(store_script, __package__)
_COMMIT, _DELETE = _script("commit", "for_apps"), _script("delete", "for_apps")
_LOAD, _READ, _FIND, _ROUNDS, _READ_CORRUPT = map(_script, ("load", "read", "find", "rounds", "read_corrupt"))
_RESCHEDULE, _COUNT, _MARK, _REFUSE = map(_script, ("reschedule", "count", "mark", "refuse"))
_STORED, _HAS_REPLICA = 1, 2  # answers of commit.lua
_PAST_ROUND = msgspec.msgpack.Decoder(PastRound)

KeyOf = Callable[[str], keys.Key]


class NotPlayedHere(Unavailable):
    """The table's game is one that only other servers have."""


class Loaded(NamedTuple):
    snapshot: Snapshot
    now: int
    receipt: Receipt | None
    refused: str | None  # the code with which this very request was refused before


class Known(NamedTuple):
    """What a reader has been sent."""

    revision: bytes
    connected: Connected


class Store:
    def __init__(
        self, link: Link, replicated_link: ReplicatedLink, readiness: Readiness, app_writes: AppWrites
    ) -> None:
        self._link, self._replicated_link, self._app_writes = link, replicated_link, app_writes
        self._readiness = readiness
        self.cache = TableCache()

    def cached(self, table_id: str) -> tuple[Snapshot, int] | None:
        """The cached table and the estimated time, or None.

        Where changes wait for replicas the cache is not used. Reading first makes a missing replica fail the
        request before anything is written.
        """
        cached = self.cache.get(table_id)
        return None if cached and self._replicated_link.waits_at(keys.shard_of(table_id)) else cached

    def load(self, table_id: str, owner: str = "", key: bytes = b"", request: bytes = b"") -> Loaded:
        """Reads a table to change it, with any receipt or refusal that this request already has."""
        asked_at = time.monotonic()
        self.cache.forget(table_id)
        loaded = self._load(self._replicated_link, table_id, owner, key, request)
        self.cache.set_clock(table_id, loaded.now, asked_at)
        self.cache.keep(loaded.snapshot)
        return loaded

    def get(self, table_id: str) -> Snapshot:
        return self._load(self._link, table_id).snapshot

    def outline(self, table_id: str) -> Snapshot:
        """Reads a table without decoding its game's rules and state, so a server that lacks the game can list
        it."""
        return self._load(self._link, table_id, read=saving.outline).snapshot

    def _load(
        self,
        link: Link,
        table_id: str,
        owner: str = "",
        key: bytes = b"",
        request: bytes = b"",
        read: Callable[[bytes], Table] = saving.load,
    ) -> Loaded:
        stored_format, (revision, record, connected, now, receipt, refusal) = self._open(
            link,
            _LOAD,
            table_id,
            keys.table,
            receipts_field=keys.receipts_field(owner),
            receipt_key=key,
            refusals_field=keys.refusals_field(owner),
            refusal_digest=refusals.digest(key, request),
        )
        with self._decoding(table_id):
            snapshot = Snapshot.decode(stored_format, revision, record, read)
            snapshot.connected = seats_in(connected)
            refused = refusals.code_of(refusal) if refusal else None
            return Loaded(snapshot, now, Receipt.unpack(receipt) if receipt else None, refused)

    def read(self, table_id: str, after: int | None, limit: int, check: str | None = None) -> Page:
        page = self.read_if_changed(table_id, after, limit, check, known=None)
        assert page is not None
        return page

    def read_if_changed(
        self, table_id: str, after: int | None, limit: int, check: str | None, known: Known | None
    ) -> Page | None:
        """Reads events, or returns None if nothing is other than is `known`.

        With a `check`, the event at `after` is read too, to see that it is the one that the reader had.
        """
        check = without_suffix(check)
        if not after or not check or check == NO_CHECK:
            return self._read(self._link, table_id, after, limit, known)
        page = self._read(self._link, table_id, after - 1, limit + 1, known)
        if not (page and page.events and page.first_seq == after):
            return page and page.up_to(page.first_seq + limit - 1)
        return Page(page.snapshot, after + 1, page.events[1:], diverged=page.up_to(after).check != check)

    def read_for_app(self, table_id: str, after: int, limit: int) -> Page:
        """Like `read`, but it also finds a deleted table for as long as that is kept for its app."""
        try:
            return self.read(table_id, after, limit)
        except Refusal as refusal:
            if refusal.code != "table_not_found":
                raise
        page = self._read(self._link, table_id, after, limit, key_of=keys.deleted)
        assert page is not None
        return page

    def read_receipted(self, table_id: str, receipt: Receipt) -> Page:
        page = self._read(self._replicated_link, table_id, receipt.first_seq - 1, receipt.events)
        assert page is not None
        return page.up_to(receipt.first_seq + receipt.events - 1)

    def _read(
        self,
        link: Link,
        table_id: str,
        after: int | None,
        limit: int,
        known: Known | None = None,
        key_of: KeyOf = keys.table,
    ) -> Page | None:
        stored_format, reply = self._open(
            link,
            _READ,
            table_id,
            key_of,
            after=after,
            limit=limit,
            known_revision=known.revision if known else None,
            known_connected=listed(known.connected) if known else None,
        )
        if not reply:
            return None
        revision, record, connected, first_seq, entries = reply
        with self._decoding(table_id):
            snapshot = Snapshot.decode(stored_format, revision, record)
            snapshot.connected = seats_in(connected)
            return Page(snapshot, first_seq, unpacked(entries, first_seq))

    def past_rounds(self, table_id: str, newest: int, most: int) -> list[PastRound]:
        packed = self._link.run(_ROUNDS, rounds=keys.rounds(table_id), newest=newest, most=most)
        with self._decoding(table_id):
            return list(map(_PAST_ROUND.decode, packed))

    def _open(
        self, link: Link, reader: Script, table_id: str, key_of: KeyOf, **arguments: Argument | None
    ) -> tuple[int, list[Any]]:
        """The table's format, and the rest of the script's reply."""
        if not keys.is_table_id(table_id):
            raise table_not_found()
        stored_format, *rest = link.run(reader, table=key_of(table_id), log=keys.log(table_id), **arguments)
        if stored_format is None:
            raise table_not_found()
        if not stored_format.isdigit():
            raise self._corrupt(table_id, "its format is no number")
        if int(stored_format) > FORMAT:
            raise Unavailable("This table was stored by a newer version of the server.")
        return int(stored_format), rest

    @contextmanager
    def _decoding(self, table_id: str) -> Iterator[None]:
        try:
            yield
        except saving.MissingGame as missing:
            self.cache.forget(table_id)
            raise NotPlayedHere(str(missing)) from None
        except Exception as error:  # damaged bytes can fail in any way, and the message could quote a card
            raise self._corrupt(table_id, type(error).__name__) from None

    def _corrupt(self, table_id: str, cause: str) -> Corrupt:
        self.cache.forget(table_id)
        with suppress(Unavailable):
            if self._link.run(_MARK, table=keys.table(table_id)):
                log.error("A table is corrupt: %s", cause, extra={"fields": {"table": short_id(table_id)}})
        return Corrupt()

    def commit(self, commit: Commit) -> Page | None:
        """Stores a commit. Returns None if the script refused it, as when another commit came first."""
        after, first_seq = commit.after, commit.receipt.first_seq
        arguments = arguments_for(commit, self._link.topology.clock_channel)
        if after.record.app:
            arguments |= self._app_writes.for_commit(commit.before, after, commit.match)
        shard = keys.shard_of(after.table.id)
        if self._replicated_link.should_check_for_replica(shard):
            arguments.update(max_replica_lag=self._replicated_link.primaries.missed_seconds)
        asked_at = time.monotonic()
        answer, now, *connected = self._replicated_link.run(_COMMIT, **arguments)
        self.cache.set_clock(after.table.id, now, asked_at)
        if answer == _STORED:
            self.cache.keep(after)
            after.connected = seats_in(*connected)
            return Page(after, first_seq, as_sent(commit.entries, first_seq))
        if answer == _HAS_REPLICA:
            self._replicated_link.primaries.refresh(shard)
        if commit.from_cache and now - after.record.changed_at > LEEWAY_MS:
            self.cache.pause()
        return None

    def refuse(self, table_id: str, owner: str, key: bytes, request: bytes, code: str) -> bool:
        """Remembers a refusal. False if the key has been used, or the table has gone, since it was loaded."""
        stands = self._replicated_link.run(
            _REFUSE,
            table=keys.table(table_id),
            receipts_field=keys.receipts_field(owner),
            receipt_key=key,
            refusals_field=keys.refusals_field(owner),
            room=refusals.room_in_bytes(owner),
            refusal=refusals.pack(key, request, code),
        )
        return bool(stands)

    def delete(self, table_id: str, info: DeletionInfo | None, last: Snapshot | None) -> None:
        """Without `info`, the join code and the create's key are left to expire."""
        shard = keys.shard_of(table_id)
        arguments: dict[str, Any] = {
            "table": keys.table(table_id),
            "log": keys.log(table_id),
            "rounds": keys.rounds(table_id),
            "deadlines": keys.deadlines(shard),
            "id": table_id,
            "channel": keys.channel(table_id),
        }
        if info:
            creation = [keys.creation(info.create_key)] if info.create_key else []
            arguments.update(pointers=[*map(keys.code, info.join_codes), *creation])
        if info and info.app:
            arguments |= self._app_writes.for_deletion(table_id, info.app, last)
            if last and not isinstance(self._readiness.fault(shard), OutOfMemory):
                arguments.update(deleted=keys.deleted(table_id))
        self.cache.forget(table_id)
        self._replicated_link.run(_DELETE, **arguments)

    def read_corrupt(self, table_id: str) -> tuple[DeletionInfo | None, bytes]:
        """What is left of a corrupt table: its deletion info, which format 1 did not have, and its raw
        record."""
        deletion_info, record = self._link.run(_READ_CORRUPT, table=keys.table(table_id))
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(deletion_info or b"", type=DeletionInfo), record or b""
        return None, record or b""

    def find_by_code(self, code: str) -> str | None:
        return self._find(keys.code(code))[0] if keys.shard_of(code) in keys.SHARDS else None

    def find_by_create_key(self, key: bytes) -> tuple[str | None, int]:
        """The id of the table that this idempotency key created, if any, and Redis's time."""
        return self._find(keys.creation(key))

    def time_of(self, shard: str) -> int:
        return self._find(keys.code(shard))[1]  # no table has this code, so only the time comes back

    def _find(self, key: keys.Key) -> tuple[str | None, int]:
        table_id, now = self._replicated_link.run(_FIND, pointer=key)
        return table_id and table_id.decode(), now

    def reschedule(self, table_id: str, due: int | None, version: int | None = None) -> None:
        """Moves or drops a table's deadline, unless there has been a commit since `version`."""
        deadlines, table = keys.deadlines(keys.shard_of(table_id)), keys.table(table_id)
        self._link.run(_RESCHEDULE, deadlines=deadlines, table=table, id=table_id, version=version, due=due)

    def count(self, kind: str, source: str, *, add: int) -> tuple[int, int]:
        """An address's or an app's count in this minute, before adding, and the milliseconds left of it."""
        count, remaining = self._link.run(_COUNT, counter=keys.rate(kind, source), add=add)
        return count, remaining

    @property
    def resendings(self) -> int:
        """How many scripts have been sent again, each of which may have run twice."""
        return self._replicated_link.resendings
