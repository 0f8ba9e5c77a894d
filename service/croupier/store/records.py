"""What is stored, byte for byte. A change to any of it, or to the engine's Table, raises FORMAT."""

import hashlib
import os
import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self

import msgspec

from croupier.store.connected import Connected, check_suffix
from croupier.store.indexes import Index, indexes_of
from croupier.store.upgrades import level_in_format_1, upgraded
from croupier_engine.events import Event, event_type
from croupier_engine.table.state import saving
from croupier_engine.table.state.model import Table
from croupier_engine.table.views.table_view import Views, as_time

FORMAT = 3
EVENTS_KEPT = 10_000
RECEIPTS_KEPT = 100
ROUNDS_KEPT = 1000
LEEWAY_MS = 100  # the most by which a worker's estimate of the time may differ from Redis's
HOST_HOLDER, APP_HOLDER = "h", "app"
NO_CHECK = "0"  # for an event whose time is not known
LEVELS = ("minor", "normal", "key")

SentEvent = dict[str, Any]


class Record(msgspec.Struct, frozen=True):
    """A saved table with what the service knows about it. Times are milliseconds by Redis's clock."""

    table: bytes
    salt: bytes
    tokens: dict[str, bytes]  # a digest of each, by its holder
    created_at: int
    expires_at: int
    create_key: bytes | None
    commits: int = 0
    minute_ends_at: int = 0
    changes_this_minute: dict[str, int] = {}  # by holder
    changed_at: int = 0
    old_codes: tuple[str, ...] = ()
    app: str | None = None
    pool: str | None = None
    indexed_until: int = 0  # the least time for which the app's indexes that hold it will last
    lacks_match_settings: bool = False  # true if a quick match opened it before format 3
    opened_by: str | None = None  # a digest of the address that pays for what its clock stores


class DeletionInfo(msgspec.Struct, frozen=True, array_like=True):
    """All that is needed to delete a table. It is stored apart, as `deed`, so that it survives a corrupt
    record."""

    host_digest: bytes
    join_codes: tuple[str, ...]
    create_key: bytes | None
    app: str | None


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """An event in the log. Its `seq` is its position."""

    at: int
    type: str
    text: str
    detail: Any
    level: int | None = None  # its place in LEVELS; format 1 had none


class Receipt(NamedTuple):
    """Proof that a request was committed. Its width is fixed, so that all of a caller's fit in one string."""

    key: bytes
    request: bytes
    first_seq: int
    events: int
    seat: int  # whose token was issued, if one was

    def pack(self) -> bytes:
        # The seat's low byte comes last, and its high bytes go in the top three of the seq's eight. Format 1
        # had only the low byte and left those three zero, so its receipts decode the same.
        high, low = divmod(self.seat, 256)
        return _RECEIPT.pack(self.key, self.request, high << _SEQ_BITS | self.first_seq, self.events, low)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        key, request, wide, events, low = _RECEIPT.unpack(packed)
        high, first_seq = divmod(wide, 1 << _SEQ_BITS)
        return cls(key, request, first_seq, events, 256 * high + low)


KEY_BYTES, REQUEST_BYTES, _SEQ_BITS = 12, 8, 40
_RECEIPT = struct.Struct(f">{KEY_BYTES}s{REQUEST_BYTES}sQHB")
RECEIPT_BYTES = _RECEIPT.size
_RECORD, _ENTRY = msgspec.msgpack.Decoder(Record), msgspec.msgpack.Decoder(Entry)


@dataclass(slots=True)
class Snapshot:
    """A table at one commit."""

    revision: bytes
    record: Record
    table: Table
    packed: bytes  # the record as it is stored
    stored_format: int = FORMAT
    connected: Connected | None = None  # as of the call to Redis that gave this snapshot
    _views: Views | None = None

    @classmethod
    def new(cls, record: Record, table: Table) -> Self:
        """A revision is its commit's time and some random bytes. A version would not do, since a failover can
        reuse one."""
        revision = record.changed_at.to_bytes(6) + os.urandom(8)
        return cls(revision, record, table, msgspec.msgpack.encode(record))

    @classmethod
    def decode(
        cls, stored_format: int, revision: bytes, packed: bytes, read: Callable[[bytes], Table] = saving.load
    ) -> Self:
        record = _RECORD.decode(packed if stored_format == FORMAT else upgraded(packed, stored_format))
        return cls(revision, record, read(record.table), packed, stored_format)

    @property
    def checksum(self) -> str:
        return hashlib.sha1(self.packed, usedforsecurity=False).hexdigest()

    @property
    def deletion_info(self) -> DeletionInfo:
        record = self.record
        return DeletionInfo(
            record.tokens[HOST_HOLDER],
            (*record.old_codes, self.table.join_code),
            record.create_key,
            record.app,
        )

    @property
    def views(self) -> Views:
        if self._views is None:
            self._views = Views(self.table, self.record.expires_at, self.connected)
        return self._views

    @property
    def indexes(self) -> frozenset[Index]:
        return indexes_of(self.table, self.record.pool)

    def with_connected(self, seats: Connected | None) -> "Snapshot":
        """A copy, which has not built its views yet."""
        return Snapshot(self.revision, self.record, self.table, self.packed, self.stored_format, seats)


@dataclass(slots=True)
class Page:
    """Some of a table's events, and the table as it was when they were read."""

    snapshot: Snapshot
    first_seq: int  # the seq of the first event, or of the next if there are none
    events: list[SentEvent]
    diverged: bool = False  # whether the event before them is not the one that its reader had
    shared_json: bytes | None = None  # kept here by whoever first encodes it
    public_layout: bytes | None = None  # likewise

    @property
    def last_seq(self) -> int:
        return self.first_seq + len(self.events) - 1

    @property
    def check(self) -> str:
        """The check of the event at `last_seq`."""
        if self.last_seq == self.snapshot.table.version and self.snapshot.record.changed_at:
            return check_for(self.snapshot.record.changed_at)
        return check_for(milliseconds(self.events[-1]["at"])) if self.events else NO_CHECK

    @property
    def next_check(self) -> str:
        return self.check + check_suffix(self.snapshot.connected)

    def with_connected(self, seats: Connected | None) -> "Page":
        return Page(self.snapshot.with_connected(seats), self.first_seq, self.events, self.diverged)

    def up_to(self, last_seq: int) -> "Page":
        """The same page, without any events after `last_seq`."""
        return Page(self.snapshot, self.first_seq, self.events[: max(last_seq - self.first_seq + 1, 0)])


class Announcement(msgspec.Struct, frozen=True, array_like=True):
    """A whole commit, so that a reader who has the previous one needs no read.

    It is published after a line that lists the connected seats.
    """

    format: int
    previous: bytes
    revision: bytes
    record: bytes
    entries: list[bytes]


def check_for(at: int) -> str:
    """An event's check is its time. After a restore or a failover, another event with its `seq` has a later
    one."""
    return f"{at:x}"


def milliseconds(at: datetime) -> int:
    return round(1000 * at.timestamp())


def entries_of(events: Iterable[Event], at: int) -> list[Entry]:
    return [
        Entry(at, event_type(type(it.detail)), it.text, it.detail, LEVELS.index(it.level)) for it in events
    ]


def as_sent(entries: Iterable[Entry], first_seq: int) -> list[SentEvent]:
    return [
        {
            "seq": seq,
            "type": entry.type,
            "at": as_time(entry.at),
            "text": entry.text,
            "level": level_in_format_1(entry.type, entry.detail)
            if entry.level is None
            else LEVELS[entry.level],
            entry.type: entry.detail,
        }
        for seq, entry in enumerate(entries, first_seq)
    ]


def unpacked(entries: Iterable[bytes], first_seq: int) -> list[SentEvent]:
    return as_sent(map(_ENTRY.decode, entries), first_seq)
