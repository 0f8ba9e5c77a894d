"""A commit, and the call of commit.lua that makes it."""

from functools import lru_cache

import msgspec

from croupier.redis import keys
from croupier.redis.calls import Call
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
    owner: str  # of the receipt
    receipt: Receipt
    from_cache: bool = False  # whether `before` and the time were cached, and not loaded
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


def call_for(commit: Commit, clock_channel: str) -> Call:
    after, previous, call = commit.after, commit.previous, Call()
    table, record = after.table, after.record
    packed, entries = after.packed, list(map(_pack, commit.entries))
    call.keys += _own_keys(table.id, table.join_code)
    call.set(
        id=table.id,
        previous=previous,
        revision=after.revision,
        version=table.version,
        expires_at=record.expires_at,
        record=packed,
        receipts_field=keys.receipts_field(commit.owner),
        receipt=commit.receipt.pack(),
        refusals_field=keys.refusals_field(commit.owner),
        refusal_digest=refusals.digest(commit.receipt.key, commit.receipt.request),
        channel=keys.channel(table.id),
        announcement=_pack(Announcement(FORMAT, previous, after.revision, packed, entries)),
    )
    call.set_list("entries", entries)
    if commit.due is not None:
        call.set(due=min(commit.due, record.expires_at + 1), clock_channel=clock_channel)
    if commit.from_cache and commit.before:
        call.set(cached_checksum=commit.before.checksum, receipt_key=commit.receipt.key)
    if table.rounds > bool(table.playing):
        call.set_keys(rounds=keys.rounds(table.id))
        call.set_list("past_rounds", map(_pack, commit.past_rounds))
        call.set_list("past_numbers", (past.number for past in commit.past_rounds))
    _add_pointers(call, commit)
    if commit.before and (dead := commit.before.record.tokens.keys() - record.tokens.keys()):
        call.set_list("dead_fields", [*map(keys.receipts_field, dead), *map(keys.refusals_field, dead)])
    return call


@lru_cache(maxsize=4096)
def _own_keys(table_id: str, join_code: str) -> tuple[str, ...]:
    """The first four of every commit's."""
    deadlines = keys.deadlines(keys.shard_of(table_id))
    return keys.table(table_id), keys.log(table_id), deadlines, keys.code(join_code)


def _add_pointers(call: Call, commit: Commit) -> None:
    """The keys that lead to the table: its join codes and its create's key."""
    before, record, code = commit.before, commit.after.record, commit.after.table.join_code
    lapse_times: dict[str, int] = {}
    # A create's key goes with its table, so a commit renews it too, until its day is up.
    last = record.created_at + CREATE_KEY_LASTS_MS
    is_settled = before and min(before.record.expires_at, record.expires_at) >= last
    if record.create_key and record.changed_at < last and not is_settled:
        lapse_times[keys.creation(record.create_key)] = min(record.expires_at, last)
    has_new_code = not before or before.table.join_code != code
    if has_new_code:
        call.set_key_list("claims", [keys.code(code), *(() if before else lapse_times)])
    if before and has_new_code:
        lapse_times[keys.code(before.table.join_code)] = min(
            record.expires_at, record.changed_at + OLD_CODE_LASTS_MS
        )
    if has_new_code or (before and before.stored_format < FORMAT):
        call.set(deletion_info=_pack(commit.after.deletion_info))
    if lapse_times:
        call.set_key_list("lapsing", lapse_times)
        call.set_list("lapse_times", lapse_times.values())
