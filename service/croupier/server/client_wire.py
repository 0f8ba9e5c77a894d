"""Lets a stream or a WebSocket watch and write its client's socket, once gunicorn has sent the head."""

import os
import socket
from collections.abc import Callable
from typing import Any

import gevent

from croupier.following.wire import SocketWire

_READABLE = 1
_MOST_RECEIVED = 4096  # at a time, so that a flood of tiny frames is parsed in short turns


class ClientWire(SocketWire):
    def __init__(self, client: socket.socket, request: Any, worker: Any) -> None:
        self._client, self._request, self._worker = client, request, worker
        self.unsent = b""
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
        try:
            sent = 0 if self.unsent else os.write(self._client.fileno(), data)
        except OSError:  # `flush` will raise it, in the greenlet that owns this connection
            sent = 0
        self.unsent += data[sent:]

    def push_chunk(self, data: bytes) -> None:
        self.push(b"%X\r\n%b\r\n" % (len(data), data) if self._request.version >= (1, 1) else data)

    def flush(self) -> None:
        while self.unsent:
            sending = self.unsent
            self._client.sendall(sending)
            self.unsent = self.unsent[len(sending) :]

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
