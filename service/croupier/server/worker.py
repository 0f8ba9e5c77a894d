"""gunicorn's gevent worker, taught to drain streams and to drop clients that ask too much or never finish."""

import errno
import socket
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

import gevent
from gunicorn.http.body import ChunkedReader
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine
from gunicorn.workers.ggevent import GeventWorker

from croupier.config.settings import MAX_SAY_BYTES
from croupier.server.client_wire import ClientWire
from croupier.server.connection import Connection, head_too_large
from croupier_engine.refusal import Refusal

_LINGER_SECONDS = 2
_NO_ROUTE = (errno.EHOSTUNREACH, errno.EHOSTDOWN, errno.ENETUNREACH)


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, age: int, parent: int, listeners: Any, server: Any, *more: Any) -> None:
        server.scratch.restore()  # gunicorn makes a file there before any of its hooks is called
        super().__init__(age, parent, listeners, server, *more)

    def init_process(self) -> None:
        self._connections: set[Connection] = set()
        self._quitting = False
        super().init_process()

    def handle(self, listener: Any, client: socket.socket, address: Any) -> None:
        connection = Connection(
            client, idle_seconds=self.cfg.keepalive, request_seconds=self.app.timers.request
        )
        self._connections.add(connection)
        try:
            super().handle(listener, connection, address)
        finally:
            self._connections.discard(connection)

    def timeout_ctx(self) -> AbstractContextManager[None]:
        """Turns off gunicorn's timeout, which covers the idle wait and the head together. `Connection` times
        each."""
        return nullcontext()

    def handle_request(self, listener_name: Any, request: Any, connection: Connection, address: Any) -> None:
        connection.expect_body(request)
        # WSGI spells X_Forwarded_For as it does X-Forwarded-For, so one could pass for the other.
        request.headers = [header for header in request.headers if "_" not in header[0]]
        body, client = request.body.reader, connection.socket
        # Before a connection is reused the rest of the body must be read, however endless.
        unbounded = isinstance(body, ChunkedReader) or body.length > MAX_SAY_BYTES
        if unbounded:
            request.force_close()
        client.settimeout(self.app.timers.stall)
        wire = connection.wire = ClientWire(client, request, self)
        try:
            try:
                super().handle_request(listener_name, request, connection, address)
            finally:
                connection.wire = None
                if client.fileno() >= 0:  # gunicorn closes it after a fault in mid-reply
                    wire.flush()
            if not unbounded and body.length:  # here, so that it is under this request's deadline
                with suppress(Refusal):
                    request.body.read()
        except OSError as error:
            if isinstance(error, TimeoutError) or error.errno in _NO_ROUTE:
                raise StopIteration from None  # gunicorn would log a vanished client as a fault
            raise
        finally:
            if unbounded or connection.refused or wire.is_taken_over:
                _linger(client)
        connection.expect_head()

    def handle_error(self, request: Any, connection: Connection, address: Any, error: BaseException) -> None:
        if isinstance(error, LimitRequestLine | LimitRequestHeaders):
            error = head_too_large()
        if not isinstance(error, Refusal):
            super().handle_error(request, connection, address, error)
            return
        with suppress(OSError), gevent.Timeout(_LINGER_SECONDS, TimeoutError):
            connection.socket.sendall(self.app.application.refuse_unparsed(error))
        _linger(connection.socket)

    def handle_exit(self, *signal: Any) -> None:
        super().handle_exit(*signal)
        gevent.spawn(self._drain)

    def handle_quit(self, *signal: Any) -> None:
        """Ctrl-C comes from the terminal and again from the arbiter, and a second exit prints a traceback."""
        if not self._quitting:
            self._quitting = True
            super().handle_quit(*signal)

    def _drain(self) -> None:
        while True:
            for connection in self._connections:
                connection.drain()
            gevent.sleep(0.25)


def _linger(client: socket.socket) -> None:
    """Closing with data unread resets the connection, and the client could lose the refusal."""
    with suppress(OSError), gevent.Timeout(_LINGER_SECONDS, TimeoutError):
        client.shutdown(socket.SHUT_WR)
        while client.recv(65536):
            gevent.sleep(0)
