"""A client's socket as gunicorn reads it. It limits a request's size and time, and yields to others."""

import socket
import time
from contextlib import suppress
from typing import Any

import gevent
from gevent.socket import wait

from croupier.config.settings import MAX_BODY_BYTES
from croupier.errors import Unavailable, body_too_large
from croupier.greenlets import give_way
from croupier.server.client_wire import ClientWire
from croupier_engine.refusal import Refusal

MAX_HEAD_BYTES = 32 * 1024
MAX_REQUEST_LINE_BYTES, MAX_HEADER_BYTES, MAX_HEADERS = 4094, 8190, 100
_MAX_FRAMED_BODY_BYTES = 8 * MAX_BODY_BYTES  # with its chunks' sizes, extensions and trailers
_READABLE = 1


def head_too_large() -> Refusal:
    return Refusal(
        "head_too_large",
        f"A request's head is at most {MAX_HEAD_BYTES} bytes, with {MAX_REQUEST_LINE_BYTES} in its first"
        f" line, {MAX_HEADER_BYTES} in one header, and {MAX_HEADERS} headers.",
    )


class Connection:
    __slots__ = (
        "_allowance",
        "_draining",
        "_due",
        "_idle_seconds",
        "_readable",
        "_request",
        "_request_seconds",
        "refused",
        "socket",
        "wire",
    )

    def __init__(self, client: socket.socket, idle_seconds: float, request_seconds: int) -> None:
        self.socket, self._idle_seconds, self._request_seconds = client, idle_seconds, request_seconds
        self._readable = gevent.get_hub().loop.io(client.fileno(), _READABLE)
        self.refused = self._draining = False
        self.expect_head()

    def expect_head(self) -> None:
        self._request: Any = None
        self.wire: ClientWire | None = None  # the routes find it here, as `environ["gunicorn.socket"].wire`
        self._due: float | None = None  # until the request's first byte
        self._allowance = MAX_HEAD_BYTES

    def expect_body(self, request: Any) -> None:
        if self._due is None:  # it was pipelined, and came with the last one
            give_way()
            self._due = time.monotonic() + self._request_seconds
        self._request, self._allowance = request, _MAX_FRAMED_BODY_BYTES

    def recv(self, size: int) -> bytes:
        """Raises a refusal past a limit. The worker catches it while reading a head, and the route while
        reading a body."""
        if not self._allowance:
            raise self._refuse(body_too_large() if self._request else head_too_large())
        seconds = self._idle_seconds if self._due is None else max(self._due - time.monotonic(), 0)
        try:
            # Even if bytes are there already, or a client that never pauses would never give way.
            wait(self._readable, seconds, TimeoutError)
            data = self.socket.recv(min(size, self._allowance))
        except TimeoutError:
            if self._due is None:
                return b""
            detail = f"A request must arrive whole within {self._request_seconds} seconds. Send it again."
            raise self._refuse(Refusal("request_timeout", detail)) from None
        except OSError:
            return b""
        if self._draining and self._request and not data:
            raise self._refuse(Unavailable("This server is stopping."))
        self._due = self._due or time.monotonic() + self._request_seconds
        self._allowance -= len(data)
        return data

    def sendall(self, data: bytes) -> None:
        """A reply goes by its wire, so that its head and body share one write."""
        (self.wire.write if self.wire else self.socket.sendall)(data)

    def drain(self) -> None:
        """Shuts the reading side. Streams, long polls and idle connections see a hang-up, and replies still
        go out."""
        self._draining = True
        # Through a copy, since gevent would otherwise raise an error in whoever is reading.
        with suppress(OSError), self.socket.dup() as copy:
            copy.shutdown(socket.SHUT_RD)

    def _refuse(self, refusal: Refusal) -> Refusal:
        self.refused = True
        if self._request:
            self._request.force_close()
        return refusal

    def close(self) -> None:
        self._readable.close()
        self.socket.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.socket, name)
