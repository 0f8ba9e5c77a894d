"""Tables, their logs, receipts and deadlines in Redis."""

from typing import Any, NamedTuple

import msgspec

from croupier.errors import Unavailable, table_not_found
from croupier.store import keys
from croupier.store.link import Link
from croupier.store.records import (
    FORMAT,
    Announcement,
    Entry,
    Receipt,
    SentEvent,
    Snapshot,
    as_sent,
    unpacked,
)
from croupier.store.scripts import Script, script

CREATE_KEY_LASTS_MS = 24 * 3600 * 1000
CLAIM_LASTS_MS = 5000

_LOAD, _READ, _COMMIT, _DELETE, _FIND = map(script, ("load", "read", "commit", "delete", "find"))
_CLAIM, _FORGET, _COUNT, _READY = map(script, ("claim", "forget", "count", "ready"))
_pack = msgspec.msgpack.Encoder().encode


class Loaded(NamedTuple):
    snapshot: Snapshot
    now: int
    receipt: Receipt | None


class Page(NamedTuple):
    snapshot: Snapshot
    first_seq: int  # where `events` begin, or would
    events: list[SentEvent]


class Commit(NamedTuple):
    previous: bytes  # the revision that it was decided on; empty for a new table
    snapshot: Snapshot
    entries: list[Entry]
    due: int | None
    caller: str
    receipt: Receipt


class Store:
    def __init__(self, link: Link) -> None:
        self._link = link
        # By revision: what this worker need not decode when it is announced.
        self.committing: dict[bytes, Page] = {}

    def load(self, table_id: str, caller: str = "", key: bytes = b"") -> Loaded:
        revision, record, now, receipt = self._open(_LOAD, table_id, f"receipts:{caller}", key)
        return Loaded(Snapshot.decode(revision, record), now, Receipt.unpack(receipt) if receipt else None)

    def read(self, table_id: str, after: int | None, limit: int) -> Page:
        page = self.read_if_changed(table_id, after, limit, since=b"")
        assert page is not None
        return page

    def read_if_changed(self, table_id: str, after: int | None, limit: int, since: bytes) -> Page | None:
        reply = self._open(_READ, table_id, "" if after is None else after, limit, since)
        if not reply:
            return None
        revision, record, first_seq, entries = reply
        return Page(Snapshot.decode(revision, record), first_seq, unpacked(entries, first_seq))

    def _open(self, reader: Script, table_id: str, *args: str | bytes | int) -> list[Any]:
        if not keys.is_table_id(table_id):
            raise table_not_found()
        stored_format, *rest = self._link.run(reader, (keys.table(table_id), keys.log(table_id)), *args)
        if stored_format is None:
            raise table_not_found()
        if int(stored_format) != FORMAT:
            raise Unavailable("This table was stored by a newer version of the server.")
        return list(rest)

    def commit(self, commit: Commit) -> Page | None:
        """None if another commit came first, or if a new table's code or key is taken."""
        snapshot, first_seq = commit.snapshot, commit.receipt.first_seq
        page = self.committing[snapshot.revision] = Page(
            snapshot, first_seq, as_sent(commit.entries, first_seq)
        )
        try:
            return page if self._write(commit) else None
        finally:
            del self.committing[snapshot.revision]

    def _write(self, commit: Commit) -> object:
        snapshot, table, record = commit.snapshot, commit.snapshot.table, commit.snapshot.record
        packed, entries = _pack(record), [_pack(entry) for entry in commit.entries]
        create_key_expires_at = record.created_at + CREATE_KEY_LASTS_MS
        # A create's key goes with its table, so a commit renews it too, until its day is up.
        with_create_key = commit.entries[0].at < create_key_expires_at
        return self._link.run(
            _COMMIT,
            _keys_of(snapshot, with_create_key),
            *(table.id, commit.previous, snapshot.revision, table.version, packed),
            *(record.expires_at, min(record.expires_at, create_key_expires_at)),
            "" if commit.due is None else min(commit.due, record.expires_at + 1),
            *(f"receipts:{commit.caller}", commit.receipt.pack()),
            keys.channel(table.id),
            _pack(Announcement(FORMAT, commit.previous, snapshot.revision, packed, entries)),
            *entries,
        )

    def delete(self, snapshot: Snapshot) -> None:
        table_id = snapshot.table.id
        self._link.run(_DELETE, _keys_of(snapshot, with_create_key=True), table_id, keys.channel(table_id))

    def find_by_code(self, code: str) -> str | None:
        return self._find(keys.code(code))[0] if keys.shard_of(code) in keys.SHARDS else None

    def find_by_create_key(self, key: bytes) -> tuple[str | None, int]:
        """Also gives the time."""
        return self._find(keys.creation(key))

    def _find(self, key: str) -> tuple[str | None, int]:
        table_id, now = self._link.run(_FIND, [key])
        return table_id and table_id.decode(), now

    def claim(self, shard: str, most: int) -> tuple[list[str], int | None]:
        """The tables that are due, and the milliseconds until the next is."""
        due, wait = self._link.run(_CLAIM, [keys.deadlines(shard)], most, CLAIM_LASTS_MS)
        return [table_id.decode() for table_id in due], wait

    def forget_deadline(self, table_id: str) -> None:
        self._link.run(_FORGET, [keys.deadlines(keys.shard_of(table_id))], table_id)

    def count(self, kind: str, address: str, *, add: bool) -> tuple[int, int]:
        """An address's count in this minute, before adding, and the milliseconds left of the minute."""
        count, remaining = self._link.run(_COUNT, [keys.rate(kind, address)], "add" if add else "look")
        return count, remaining

    def check_writable(self, shard: str) -> None:
        self._link.run(_READY, [keys.deadlines(shard)])


def _keys_of(snapshot: Snapshot, with_create_key: bool) -> list[str]:
    table, create_key = snapshot.table, snapshot.record.create_key
    own = [
        keys.table(table.id),
        keys.log(table.id),
        keys.deadlines(keys.shard_of(table.id)),
        keys.code(table.join_code),
    ]
    return [*own, keys.creation(create_key)] if create_key and with_create_key else own
