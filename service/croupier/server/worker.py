"""gunicorn's gevent worker, taught to drain streams and to drop clients that never finish."""

import socket
from contextlib import suppress
from typing import Any, Self

import gevent
from gunicorn.http.body import ChunkedReader
from gunicorn.workers.ggevent import GeventWorker

from croupier.config import MAX_BODY_BYTES

_STALL_SECONDS = 30
_LINGER_SECONDS = 2


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self._clients: set[socket.socket] = set()
        super().init_process()

    def handle(self, listener: Any, client: socket.socket, address: Any) -> None:
        self._clients.add(client)
        try:
            super().handle(listener, client, address)
        finally:
            self._clients.discard(client)

    def handle_request(self, listener_name: Any, request: Any, client: socket.socket, address: Any) -> None:
        # Before reusing a connection gunicorn reads the rest of the body, however endless.
        body = request.body.reader
        unbounded = isinstance(body, ChunkedReader) or getattr(body, "length", 0) > MAX_BODY_BYTES
        if unbounded:
            request.force_close()
        client.settimeout(_STALL_SECONDS)
        try:
            with _Reply(client) as reply:
                super().handle_request(listener_name, request, reply, address)
        except TimeoutError:
            raise StopIteration from None
        finally:
            client.settimeout(None)
            if unbounded:
                _linger(client)

    def handle_exit(self, *signal: Any) -> None:
        super().handle_exit(*signal)
        gevent.spawn(self._drain)

    def _drain(self) -> None:
        """Streams, long polls and idle connections take this for a hang-up. Replies still go out."""
        while True:
            for client in self._clients:
                # Through a copy, since gevent would otherwise raise an error in whoever is reading.
                with suppress(OSError), client.dup() as copy:
                    copy.shutdown(socket.SHUT_RD)
            gevent.sleep(0.25)


class _Reply:
    """A client's socket that sends a reply's head with its first bytes, where gunicorn makes two writes."""

    __slots__ = ("_client", "_head")

    def __init__(self, client: socket.socket) -> None:
        self._client = client
        self._head: bytes | None = None

    def sendall(self, data: bytes) -> None:
        if self._head is None:
            self._head = data
            return
        data, self._head = self._head + data, b""
        sent = self._client.send(data)  # usually all of it, and cheaper than gevent's sendall
        if sent < len(data):
            self._client.sendall(data[sent:])

    def __getattr__(self, name: str) -> Any:
        return getattr(self._client, name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._head:
            self.sendall(b"")


def _linger(client: socket.socket) -> None:
    """Closing with data unread resets the connection, and the client could lose the refusal."""
    with suppress(OSError), gevent.Timeout(_LINGER_SECONDS, TimeoutError):
        client.shutdown(socket.SHUT_WR)
        while client.recv(65536):
            gevent.sleep(0)
