"""Takes log lines to standard error without ever failing or waiting. What it cannot deliver it counts."""

import mmap
import os
import select
import stat
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from gevent.monkey import get_original

# A real thread, because a greenlet that blocked in a write would stop the whole worker.
_start_thread = get_original("_thread", "start_new_thread")
_SimpleQueue = get_original("queue", "SimpleQueue")
_sleep = get_original("time", "sleep")

_MOST_WAITING_BYTES = 1 << 20
_GATHER_SECONDS = 0.1  # so that the thread wakes for many lines at once
_FLUSH_SECONDS = 0.5

# Shared by all of the server's processes. Each adds to the slot that its id picks, so none needs a lock.
_DROPPED = memoryview(mmap.mmap(-1, 8 * 4096)).cast("Q")


def dropped_lines() -> int:
    return sum(_DROPPED)


def _drop(lines: int) -> None:
    _DROPPED[os.getpid() % len(_DROPPED)] += lines


class Output:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._has_reader = not stat.S_ISREG(os.fstat(descriptor).st_mode)
        self._mid_line = False
        self._empty()
        os.register_at_fork(after_in_child=self._empty)

    def _empty(self) -> None:
        self._waiting = _SimpleQueue()
        self._bytes_in = self._bytes_out = 0

    def write(self, lines: Sequence[bytes]) -> None:
        if not self._has_reader:
            self._send(b"".join(lines))
        elif self._bytes_in - self._bytes_out > _MOST_WAITING_BYTES:
            _drop(len(lines))
        else:
            is_first = not self._bytes_in
            for line in lines:
                self._bytes_in += len(line)
                self._waiting.put(line)
            if is_first:
                _start_thread(self._deliver, ())

    def flush(self) -> None:
        """Waits briefly for the queued lines to be written, before the process ends."""
        give_up_at = time.monotonic() + _FLUSH_SECONDS
        while self._bytes_out < self._bytes_in and time.monotonic() < give_up_at:
            _sleep(_GATHER_SECONDS / 4)

    def _deliver(self) -> None:
        while True:
            lines = [self._waiting.get()]
            _sleep(_GATHER_SECONDS)
            lines += [self._waiting.get() for _ in range(self._waiting.qsize())]
            for batch in _batches(lines):
                self._send(batch)
                self._bytes_out += len(batch)

    def _send(self, lines: bytes) -> None:
        """Writes lines, and counts those that fail. If the last write stopped in mid-line, a newline goes
        first."""
        rest = b"\n" + lines if self._mid_line else lines
        with suppress(OSError):
            while rest and (sent := os.write(self._descriptor, rest)):
                self._mid_line, rest = rest[sent - 1 : sent] != b"\n", rest[sent:]
        if rest:
            _drop(rest[-len(lines) :].count(b"\n"))


def _batches(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Groups whole lines into writes small enough for a pipe to keep whole, since other workers write to it
    too."""
    batch = b""
    for line in lines:
        if batch and len(batch) + len(line) > select.PIPE_BUF:
            yield batch
            batch = b""
        batch += line
    yield batch
