"""Tokens name their holder (`h_…`, `s3_…`). Only their digests are stored."""

import hashlib
import hmac
import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from croupier.config.apps import App
from croupier.store.records import APP_HOLDER, HOST_HOLDER, KEY_BYTES, DeletionInfo, Snapshot
from croupier_engine.refusal import Refusal
from croupier_engine.table.state.callers import HOST, SPECTATOR, Caller, as_seat, player

Credential = str | App | None  # a token, the app whose key was sent, or nothing

# Callers who change a table without one of its tokens. Each has its own receipts, as a token's holder does.
APP, CREATOR, JOINERS, CLOCK = APP_HOLDER, "creator", "joiners", "clock"
SEATED, UNSEATED, LEFT = "s", "c", "l"  # how the names of stored tokens begin
_LONGEST_HOLDER = 12
_SEAT_HOLDER = re.compile(f"{SEATED}([0-9]+)")


class Requester(Struct, frozen=True):
    """Who sent a request for a change, and what identifies the request when it is retried."""

    credential: Credential  # on a create, it may be an API key
    holder: str
    key: str  # its Idempotency-Key, or a random one
    keyed: bool
    request: bytes  # a digest of its path and body
    # A token sent with a join or a claim. Unless it holds a seat, or once did, it is ignored.
    shown: str | None = None
    address: str | None = None
    is_move: bool = False

    @property
    def is_app(self) -> bool:
        return isinstance(self.credential, App)

    @property
    def secret(self) -> bytes:
        """What the request's digest and new tokens are derived from.

        An app is identified by its name, so that a retry survives a change of its key. No token contains a
        tab.
        """
        who = f"app\t{self.credential.name}" if isinstance(self.credential, App) else self.credential
        return f"{who}\n{self.key}".encode()

    @property
    def key_digest(self) -> bytes:
        return hashlib.sha256(self.secret).digest()[:KEY_BYTES]


class Viewpoint(NamedTuple):
    """Who is reading a table: a credential and, for a host, the seat to see it as."""

    credential: Credential
    seat: int | None = None
    external_id: str | None = None


def holder(seat: int | None) -> str:
    return HOST_HOLDER if seat is None else f"{SEATED}{seat}"


def unseated_holder(number: int) -> str:
    """The name under which a token with no seat is stored: a claim's token, or a displaced one."""
    return f"{UNSEATED}{number}"


def left_holder(seat: int) -> str:
    """The name under which a leaver's token is stored. All that it can do is join as that seat again."""
    return f"{LEFT}{seat}"


def holder_of(credential: Credential) -> str:
    if isinstance(credential, App):
        return APP
    name = (credential or "").partition("_")[0][:_LONGEST_HOLDER]
    return "" if name in (APP, CREATOR, JOINERS, CLOCK) else name  # no token may pass for one of these


def seat_of(credential: Credential) -> int | None:
    """The seat whose own token this claims to be."""
    number = _SEAT_HOLDER.fullmatch(holder_of(credential))
    return int(number[1]) if number else None


def mint(salt: bytes, requester: Requester, first_seq: int, seat: int | None) -> str:
    """Derives a token from the request's secrets. A retry can do so again, but Redis's data is not enough."""
    message = f"{first_seq}\n{holder(seat)}\n".encode() + requester.secret
    return f"{holder(seat)}_{hmac.digest(salt, message, 'sha256')[:20].hex()}"


def digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()[:16]


def is_among(given: str, keys: Iterable[str]) -> bool:
    """Compares in constant time, so that timing reveals nothing of the keys."""
    return sum(hmac.compare_digest(digest(given), digest(key)) for key in keys) > 0


def recognise(snapshot: Snapshot, credential: str | App) -> Caller | None:
    if isinstance(credential, App):
        return HOST if credential.name == snapshot.record.app else None
    name = holder_of(credential)
    if not hmac.compare_digest(snapshot.record.tokens.get(name, b""), digest(credential)):
        return None
    return HOST if name == HOST_HOLDER else player(int(name[1:]))


def recognise_shown(snapshot: Snapshot, token: str) -> Caller:
    given, digests = digest(token), snapshot.record.tokens
    for it in snapshot.table.displaced:
        if hmac.compare_digest(digests.get(unseated_holder(it.number), b""), given):
            return replace(SPECTATOR, displaced=it.number)
    for seat in snapshot.table.seats:
        if hmac.compare_digest(digests.get(left_holder(seat.number), b""), given):
            return replace(SPECTATOR, left=seat.number)
    return recognise(snapshot, token) or SPECTATOR


def authenticate(snapshot: Snapshot, credential: Credential) -> Caller:
    if credential is None:
        raise Refusal(
            "unauthorized",
            "Send the host's or a seat's token as `Authorization: Bearer TOKEN`,"
            " or in a socket's first message.",
        )
    if caller := recognise(snapshot, credential):
        return caller
    if isinstance(credential, App):
        raise Refusal("unauthorized", "That key is an app's, and this table is not that app's.")
    raise Refusal(
        "unauthorized",
        "That token is not valid at this table: it is wrong or replaced, its seat left, or its claim has not"
        " taken effect.",
    )


def require_host_of_corrupt(info: DeletionInfo | None, record: bytes, credential: Credential) -> None:
    """Checks who may delete a corrupt table. Format 1 stored no deletion info, so the host's digest is then
    looked for in the raw record."""
    if isinstance(credential, App):
        is_host = bool(info and info.app == credential.name)
    else:
        given = digest(credential or "")
        known = hmac.compare_digest(info.host_digest, given) if info else given in record
        is_host = known and holder_of(credential) == HOST_HOLDER
    if not is_host:
        raise Refusal("unauthorized", "This table is corrupt, and only its host's token can delete it.")


def caller_for(snapshot: Snapshot, viewpoint: Viewpoint) -> Caller:
    if viewpoint == Viewpoint(None):
        return SPECTATOR
    return as_seat(
        snapshot.table, authenticate(snapshot, viewpoint.credential), viewpoint.seat, viewpoint.external_id
    )
