"""One change to a table, and the arguments with which `lua/commit.lua` stores it."""

from typing import Any

import msgspec

from croupier.redis import keys
from croupier.store import refusals
from croupier.store.app_writes import Match
from croupier.store.records import FORMAT, RECEIPT_BYTES, Announcement, Entry, Receipt, Snapshot
from croupier_engine.table.state.model import PastRound

CREATE_KEY_LASTS_MS = 24 * 3600 * 1000
# An old join code admits nobody, but for this long it still leads a retried join to its receipt.
OLD_CODE_LASTS_MS = 3600 * 1000
_KEYS_BYTES = 1000  # what Redis takes for a new table's keys, whatever is in them
_pack = msgspec.msgpack.Encoder().encode


class Commit(msgspec.Struct, frozen=True):
    before: Snapshot | None  # what it was decided on; None for a new table
    after: Snapshot
    entries: list[Entry]
    past_rounds: list[PastRound]
    due: int | None
    owner: str  # whose receipts this one is kept with
    receipt: Receipt
    from_cache: bool = False  # whether `before` and the time came from the cache, and not from Redis
    match: Match | None = None

    @property
    def previous(self) -> bytes:
        return self.before.revision if self.before else b""

    @property
    def size(self) -> int:
        """About how many bytes it adds to Redis."""
        grown = (
            len(self.after.packed) - len(self.before.packed)
            if self.before
            else len(self.after.packed) + _KEYS_BYTES
        )
        return len(_pack((self.entries, self.past_rounds))) + RECEIPT_BYTES + max(grown, 0)


def arguments_for(commit: Commit, clock_channel: str) -> dict[str, Any]:
    after, previous = commit.after, commit.previous
    table, record = after.table, after.record
    packed, entries = after.packed, list(map(_pack, commit.entries))
    arguments: dict[str, Any] = {
        "table": keys.table(table.id),
        "log": keys.log(table.id),
        "deadlines": keys.deadlines(keys.shard_of(table.id)),
        "code": keys.code(table.join_code),
        "id": table.id,
        "previous": previous,
        "revision": after.revision,
        "version": table.version,
        "expires_at": record.expires_at,
        "record": packed,
        "entries": entries,
        "receipts_field": keys.receipts_field(commit.owner),
        "receipt": commit.receipt.pack(),
        "refusals_field": keys.refusals_field(commit.owner),
        "refusal_digest": refusals.digest(commit.receipt.key, commit.receipt.request),
        "channel": keys.channel(table.id),
        "announcement": _pack(Announcement(FORMAT, previous, after.revision, packed, entries)),
    }
    if commit.due is not None:
        arguments.update(due=min(commit.due, record.expires_at + 1), clock_channel=clock_channel)
    if commit.from_cache and commit.before:
        arguments.update(cached_checksum=commit.before.checksum, receipt_key=commit.receipt.key)
    if table.rounds > bool(table.playing):  # some round has finished
        arguments.update(
            rounds=keys.rounds(table.id),
            past_rounds=list(map(_pack, commit.past_rounds)),
            past_numbers=[past.number for past in commit.past_rounds],
        )
    if commit.before and (dead := commit.before.record.tokens.keys() - record.tokens.keys()):
        arguments.update(dead_fields=[*map(keys.receipts_field, dead), *map(keys.refusals_field, dead)])
    return arguments | _for_pointers(commit)


def _for_pointers(commit: Commit) -> dict[str, Any]:
    """The keys that lead to the table: its join codes, and the idempotency key that created it."""
    before, record, code = commit.before, commit.after.record, commit.after.table.join_code
    arguments: dict[str, Any] = {}
    lapse_times: dict[keys.Key, int] = {}
    # The create's key expires with its table, so each commit renews it too, until it is a day old.
    last = record.created_at + CREATE_KEY_LASTS_MS
    is_settled = before and min(before.record.expires_at, record.expires_at) >= last
    if record.create_key and record.changed_at < last and not is_settled:
        lapse_times[keys.creation(record.create_key)] = min(record.expires_at, last)
    has_new_code = not before or before.table.join_code != code
    if has_new_code:
        arguments.update(new_keys=[keys.code(code), *(() if before else lapse_times)])
    if before and has_new_code:
        lapse_times[keys.code(before.table.join_code)] = min(
            record.expires_at, record.changed_at + OLD_CODE_LASTS_MS
        )
    if has_new_code or (before and before.stored_format < FORMAT):
        arguments.update(deletion_info=_pack(commit.after.deletion_info))
    if lapse_times:
        arguments.update(lapsing=list(lapse_times), lapse_times=list(lapse_times.values()))
    return arguments
