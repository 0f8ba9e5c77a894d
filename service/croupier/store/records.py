"""What is stored, byte for byte. A change to any of it, or to the engine's Table, raises FORMAT."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import msgspec

from croupier_engine.events import Event, event_type
from croupier_engine.table import saving
from croupier_engine.table.model import Table
from croupier_engine.table.views import Views, as_time

FORMAT = 1
EVENTS_KEPT = 10_000
RECEIPTS_KEPT = 100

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
    changes_this_minute: int = 0


class Entry(msgspec.Struct, frozen=True, array_like=True):
    """An event in the log. Its `seq` is its position."""

    at: int
    type: str
    text: str
    detail: Any


class Receipt(NamedTuple):
    """Proof that a request was committed. Fixed in width, so that a caller's all share one string."""

    key: bytes
    request: bytes
    first_seq: int
    events: int
    seat: int  # whose token was issued, if one was

    def pack(self) -> bytes:
        return _RECEIPT.pack(*self)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        return cls(*_RECEIPT.unpack(packed))


KEY_BYTES, REQUEST_BYTES = 12, 8
_RECEIPT = struct.Struct(f">{KEY_BYTES}s{REQUEST_BYTES}sQHB")
RECEIPT_BYTES = _RECEIPT.size
_RECORD, _ENTRY = msgspec.msgpack.Decoder(Record), msgspec.msgpack.Decoder(Entry)


@dataclass
class Snapshot:
    """A table at one commit. The revision is random, because a failover can reuse a version."""

    revision: bytes
    record: Record
    table: Table

    @classmethod
    def decode(cls, revision: bytes, packed: bytes) -> Self:
        record = _RECORD.decode(packed)
        return cls(revision, record, saving.load(record.table))

    @cached_property
    def views(self) -> Views:
        return Views(self.table, self.record.expires_at)


class Announcement(msgspec.Struct, frozen=True, array_like=True):
    """A whole commit, published so that a reader who has the one before needs no read."""

    format: int
    previous: bytes
    revision: bytes
    record: bytes
    entries: list[bytes]


def entries_of(events: Iterable[Event], at: int) -> list[Entry]:
    return [Entry(at, event_type(type(event.detail)), event.text, event.detail) for event in events]


def as_sent(entries: Iterable[Entry], first_seq: int) -> list[SentEvent]:
    return [
        {
            "seq": seq,
            "type": entry.type,
            "at": as_time(entry.at),
            "text": entry.text,
            entry.type: entry.detail,
        }
        for seq, entry in enumerate(entries, first_seq)
    ]


def unpacked(entries: Iterable[bytes], first_seq: int) -> list[SentEvent]:
    return as_sent(map(_ENTRY.decode, entries), first_seq)
