"""Writes a reply to its client, and lets a stream or a WebSocket watch and write the same socket."""

import os
import socket
from collections.abc import Callable, Iterable
from typing import Any

import gevent

from croupier.following.wire import SocketWire
from croupier.greenlets import Batch

_READABLE = 1
_MOST_UNSENT = 16 * 1024
_MOST_RECEIVED = 4096  # at a time, so that a flood of tiny frames is parsed in short turns


class ClientWire(SocketWire):
    def __init__(self, client: socket.socket, request: Any, worker: Any) -> None:
        self._client, self._request, self._worker = client, request, worker
        self._unsent = b""
        self._watcher: Any = None
        self.is_taken_over = False

    def watch(self, on_activity: Callable[[], None]) -> None:
        def once() -> None:
            self._watcher.stop()
            on_activity()

        self._watcher = self._watcher or gevent.get_hub().loop.io(self._client.fileno(), _READABLE)
        self._watcher.start(once)

    def unwatch(self) -> None:
        if self._watcher:
            self._watcher.stop()
            self._watcher.close()
            self._watcher = None

    @property
    def is_draining(self) -> bool:
        return not self._worker.alive

    def push(self, data: bytes) -> None:
        if not self._unsent:
            _PUSHED.add(self)
        self._unsent += data

    def write(self, data: bytes) -> None:
        """Takes what gunicorn writes. A large part goes at once, or each slow client would hold a copy."""
        if len(self._unsent) + len(data) <= _MOST_UNSENT:
            self.push(data)
        else:
            self.flush()
            self._client.sendall(data)

    def send_what_fits(self) -> None:
        if self.is_stalled or not self._unsent:
            return
        try:
            sent = os.write(self._client.fileno(), self._unsent)
        except OSError:  # `flush` will raise it, in the greenlet that owns this connection
            sent = 0
        self._unsent = self._unsent[sent:]
        self.is_stalled = bool(self._unsent)
        if self.is_stalled and self.on_stall:
            self.on_stall()

    def push_chunk(self, data: bytes) -> None:
        self.push(b"%X\r\n%b\r\n" % (len(data), data) if self._request.version >= (1, 1) else data)

    def flush(self) -> None:
        if self._unsent:
            gevent.sleep(0)  # so that its batch runs, which usually leaves nothing
        while self._unsent:
            sending, self._unsent, self.is_stalled = self._unsent, b"", True
            self._client.sendall(sending)
        self.is_stalled = False

    def take_over(self) -> None:
        self.is_taken_over = True
        self._request.force_close()

    def receive(self) -> bytes | None:
        try:
            return os.read(self._client.fileno(), _MOST_RECEIVED)
        except BlockingIOError:
            return None
        except OSError:
            return b""


def _send(wires: Iterable[ClientWire]) -> None:
    try:
        Batch.finish_all()  # a request is counted and logged before its client has the reply
    finally:
        for wire in wires:
            wire.send_what_fits()


_PUSHED = Batch(_send)
