"""Has a worker's pictures drawn, one at a time, by a process that starts with the first.

A thread would not do: drawing holds the GIL, and the worker would wait for it after each read and write.
"""

import sys
from contextlib import suppress
from subprocess import PIPE

import gevent
from gevent.lock import Semaphore
from gevent.subprocess import Popen

from croupier.errors import too_many_pictures

MOST_WAITING = 24  # enough for a picture for each seat of a full table at once
_STUCK_SECONDS = 30


class Drawer:
    def __init__(self) -> None:
        self._process: Popen[bytes] | None = None
        self._turn, self._waiting = Semaphore(), 0

    def png(self, layout_json: bytes) -> bytes:
        if self._waiting >= MOST_WAITING:
            raise too_many_pictures()
        self._waiting += 1
        try:
            with self._turn:
                return self._drawn(layout_json)
        finally:
            self._waiting -= 1

    def _drawn(self, layout_json: bytes) -> bytes:
        if self._process is None or self._process.poll() is not None:
            # -P keeps the working folder off its path, and a group of its own keeps Ctrl-C from it.
            command = [sys.executable, "-P", "-m", "croupier.picture"]
            self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, process_group=0)
        # It is put back only after a whole answer, so that no caller can be given the last one's picture.
        process, self._process = self._process, None
        assert process.stdin
        assert process.stdout
        with suppress(OSError, ValueError), gevent.Timeout(_STUCK_SECONDS, TimeoutError):
            process.stdin.write(layout_json + b"\n")
            process.stdin.flush()
            size = int(process.stdout.readline())
            png = process.stdout.read(size)
            if len(png) == size:
                self._process = process
                return png
        process.kill()
        raise RuntimeError(f"The drawing process failed. {process.communicate()[1].decode(errors='replace')}")
