"""Tells the operator what the private Redis cannot: that its disk is full, or its file was damaged."""

import re
import time
from collections.abc import Callable
from pathlib import Path

from croupier.disk import ROOM_BYTES, ROOM_TO_RESUME_BYTES, is_full
from croupier.monitoring.logs import log
from croupier.server.keeper import REPAIRED

_EVERY_SECONDS = 0.25
_CUT_SHORT = "loaded anyway because aof-load-truncated"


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
        self._check_disk()
        said = self._said.readall().decode(errors="replace")
        for copy in re.findall(f"{re.escape(REPAIRED)}(.+)", said):
            log.warning(
                "The private Redis's append-only file ended in zeros, as after a power cut, and was repaired."
                " A copy of it as it was is at %s",
                self._folder / copy,
            )
        if _CUT_SHORT in said:
            log.warning(
                "The private Redis's append-only file in %s was cut short, so the last changes in it"
                " are lost",
                self._folder,
            )

    def _check_disk(self) -> None:
        """Stops Redis taking writes while its disk is nearly full, since a failed write would make it exit.

        It does so by requiring a replica that Redis does not have. Reads go on working.
        """
        if is_full(self._folder, ROOM_TO_RESUME_BYTES if self._full else ROOM_BYTES):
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
