"""The connected seats. A script lists their numbers in order, each with a space after it."""

import zlib
from functools import lru_cache

Connected = frozenset[int]
_MARK = "-"


@lru_cache(maxsize=256)
def seats_in(listed: bytes) -> Connected:
    return frozenset(map(int, listed.split()))


def listed(seats: Connected) -> bytes:
    return b"".join(b"%d " % seat for seat in sorted(seats))


@lru_cache(maxsize=256)
def check_suffix(seats: Connected | None) -> str:
    """What a reader's check ends with, so that a long poll notices a change that came between two polls."""
    return f"{_MARK}{zlib.crc32(listed(seats)):x}" if seats else ""


def without_suffix(check: str | None) -> str:
    return (check or "").partition(_MARK)[0]


def is_outdated(check: str | None, seats: Connected | None) -> bool:
    """Whether the reader who has this check was last told of other seats."""
    return bool(check) and check != without_suffix(check) + check_suffix(seats)
