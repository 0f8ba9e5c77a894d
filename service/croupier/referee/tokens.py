"""Tokens name their holder (`h_…`, `s3_…`). Only their digests are stored."""

import hashlib
import hmac
from typing import NamedTuple

from croupier.store.records import KEY_BYTES, Snapshot
from croupier_engine.refusal import Refusal
from croupier_engine.table.callers import HOST, SPECTATOR, Caller, as_seat, player


class Sender(NamedTuple):
    """What a request says about itself."""

    token: str | None  # on a create, the API key
    key: str  # its Idempotency-Key, or a random one
    keyed: bool
    request: bytes  # a digest of its path and body

    @property
    def secret(self) -> bytes:
        return f"{self.token}\n{self.key}".encode()

    @property
    def key_digest(self) -> bytes:
        return hashlib.sha256(self.secret).digest()[:KEY_BYTES]


def holder(seat: int | None) -> str:
    return "h" if seat is None else f"s{seat}"


def holder_of(token: str) -> str:
    return token.partition("_")[0][:4]


def mint(salt: bytes, sender: Sender, first_seq: int, seat: int | None) -> str:
    """Derived from the request's own secrets, so a replay gives it again and Redis alone cannot."""
    message = f"{first_seq}\n{holder(seat)}\n".encode() + sender.secret
    return f"{holder(seat)}_{hmac.digest(salt, message, 'sha256')[:20].hex()}"


def digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()[:16]


def recognise(snapshot: Snapshot, token: str) -> Caller | None:
    name = holder_of(token)
    if not hmac.compare_digest(snapshot.record.tokens.get(name, b""), digest(token)):
        return None
    return HOST if name == holder(None) else player(int(name[1:]))


def authenticate(snapshot: Snapshot, token: str | None) -> Caller:
    if token is None:
        raise Refusal("unauthorized", "Send the host's or a seat's token as `Authorization: Bearer TOKEN`.")
    if caller := recognise(snapshot, token):
        return caller
    raise Refusal(
        "unauthorized", "That token is not valid at this table: it is wrong, replaced, or its seat left."
    )


def looking(snapshot: Snapshot, token: str | None, seat: int | None) -> Caller:
    if token is None and seat is None:
        return SPECTATOR
    return as_seat(snapshot.table, authenticate(snapshot, token), seat)
