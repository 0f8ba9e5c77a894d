"""Tells the operator what the private Redis cannot: that its disk is full, or its file was cut short."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from croupier.logs import log

_ROOM_BYTES = 128 * 1024  # for the largest commit
_EVERY_SECONDS = 0.25
_CUT_SHORT = b"loaded anyway because aof-load-truncated"


def is_full(folder: Path, room: int = _ROOM_BYTES) -> bool:
    disk = os.statvfs(folder)
    free = disk.f_bavail if os.geteuid() else disk.f_bfree
    return disk.f_blocks > 0 and free * disk.f_frsize < room  # some file systems have no size


class RedisWatch:
    def __init__(self, redis_log: Path, ask: Callable[[bytes], bytes]) -> None:
        self._folder, self._ask = redis_log.parent, ask
        self._said = redis_log.open("rb", buffering=0)
        self._full = False

    def run(self) -> None:
        while True:
            time.sleep(_EVERY_SECONDS)
            self.look()

    def look(self) -> None:
        with suppress(OSError):  # the folder may be out of reach for now
            self._mind_the_disk()
            if _CUT_SHORT in self._said.readall():
                log.warning(
                    "The private Redis's append-only file in %s was cut short, so the last changes in it"
                    " are lost",
                    self._folder,
                )

    def _mind_the_disk(self) -> None:
        """A write that fails ends Redis, which then restarts as if all were well.

        Asked for a replica that it does not have, it refuses writes and goes on serving reads.
        """
        if is_full(self._folder, 2 * _ROOM_BYTES if self._full else _ROOM_BYTES):
            if not self._full:
                log.error(
                    "The disk is full at %s. Until it has room, Redis refuses changes with NOREPLICAS",
                    self._folder,
                )
            self._full = True
            self._ask(b"CONFIG SET min-replicas-to-write 1")  # each time, since a restart forgets it
        elif self._full and self._ask(b"CONFIG SET min-replicas-to-write 0").startswith(b"+OK"):
            self._full = False
            log.warning("The disk has room again at %s", self._folder)
