"""The requests that a table has refused, kept so that one which is delivered again is refused again.

Each caller's refusals are one string in the table's hash, apart from its receipts. So they expire with the
table, and storing one neither changes the revision nor is announced.
"""

import hashlib

from croupier.store.records import APP_HOLDER, HOST_HOLDER

DIGEST_BYTES = 8
REFUSAL_BYTES = DIGEST_BYTES + 1
_KEPT_FOR_A_SEAT, _KEPT_FOR_A_HOST = 100, 1200
# A code is stored as its place here, so only ever add to the end. The first stands for any that is missing.
_CODES = (
    *("action_not_available", "not_your_turn", "not_a_move", "ambiguous_move", "illegal_move"),
    *("invalid_request", "forbidden", "seat_not_found", "stale_version", "stale_turn", "not_enough_players"),
)


def digest(key: bytes, request: bytes) -> bytes:
    """A digest of the key together with the request, so that a corrected request may use the same key."""
    return hashlib.sha256(key + request).digest()[:DIGEST_BYTES]


def pack(key: bytes, request: bytes, code: str) -> bytes:
    return digest(key, request) + bytes([_CODES.index(code) if code in _CODES else 0])


def code_of(packed: bytes) -> str:
    return _CODES[packed[-1]]


def room_in_bytes(owner: str) -> int:
    """A host or an app keeps more refusals, since a chat bot may forward every line of a chat."""
    return REFUSAL_BYTES * (_KEPT_FOR_A_HOST if owner in (HOST_HOLDER, APP_HOLDER) else _KEPT_FOR_A_SEAT)
