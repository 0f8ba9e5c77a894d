"""A feed's cursor: for each shard, how far an app has read, and a check on what it read last."""

import base64
import zlib
from typing import NamedTuple

import msgspec

from croupier.config.apps import App
from croupier.redis import keys
from croupier_engine.refusal import invalid


class Position(NamedTuple):
    read: int  # how many of the shard's notes the app has read
    check: int | None  # of the last of them: 0 if it had expired, and None in a cursor from release 1.1


Positions = dict[str, Position]  # by shard


def cursor_for(app: App, positions: Positions) -> str:
    ordered = [positions[shard] for shard in keys.SHARDS]
    packed = msgspec.msgpack.encode([it.read for it in ordered] + [it.check for it in ordered])
    return base64.urlsafe_b64encode(packed + _seal(app, packed)).decode().rstrip("=")


def positions_in(app: App, cursor: str) -> Positions:
    try:
        whole, count = base64.urlsafe_b64decode(cursor + "=="), len(keys.SHARDS)
        if whole[-4:] == _seal(app, whole[:-4]):
            numbers = msgspec.msgpack.decode(whole[:-4], type=list[int | None])
            pairs = zip(keys.SHARDS, numbers[:count], numbers[count:] or [None] * count, strict=True)
            return {shard: Position(read or 0, check) for shard, read, check in pairs}
    except (ValueError, msgspec.DecodeError):
        pass
    raise invalid("cursor", "Send a `next_cursor` of this app's feed as it came, or none to start from now.")


def _seal(app: App, packed: bytes) -> bytes:
    """A checksum, which tells a mangled cursor or another app's from one that is merely old."""
    return zlib.crc32(app.name.encode() + packed).to_bytes(4)
