"""A TCP relay on loopback between a browser and the server. It records, and can break, what passes."""

import re
import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server_port):
        self._server_port, self._links, self.down = server_port, [], False
        self.blocks_sockets = False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def received(self):
        """Every byte that the server has sent to the browser."""
        return b"".join(link.received for link in self._links).decode(errors="replace")

    @property
    def open_streams(self):
        return sum(link.is_stream and not link.closed for link in self._links)

    def cut(self):
        """Ends every connection, and admits none until `mend`."""
        self.down = True
        for link in self._links:
            link.close()

    def mend(self):
        self.down = False

    def stall(self):
        """The open sockets and long polls stay open, and deliver nothing more."""
        for link in self._links:
            link.stalled = link.is_stream

    def go_silent(self):
        """No open connection delivers anything more, and no new one is admitted until `mend`."""
        self.down = True
        for link in self._links:
            link.stalled = True

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                link = _Link(self, browser, socket.create_connection(("127.0.0.1", self._server_port)))
                self._links.append(link)
                if self.down:
                    link.close()
                link.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.cut()
        _hang_up(self._listener)
        self._listener.close()


class _Link:
    def __init__(self, relay, browser, server):
        self._relay, self._browser, self._server = relay, browser, server
        self.received, self.is_stream, self.stalled, self.closed = b"", False, False, False
        self._is_socket = False

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def close(self):
        self.closed = True
        _hang_up(self._browser)
        _hang_up(self._server)

    def _run(self):
        replies = threading.Thread(target=self._pump, args=(self._server, self._reply), daemon=True)
        with self._browser, self._server:
            replies.start()
            self._pump(self._browser, self._request)
            replies.join()

    def _pump(self, source, forward):
        with suppress(OSError):
            while data := source.recv(65536):
                forward(data)
        self.close()

    def _request(self, data):
        self._is_socket |= b"/socket HTTP/" in data
        self.is_stream = self._is_socket or bool(re.search(rb"/events\?\S*wait=[1-9]", data))
        if self._relay.blocks_sockets and b"/socket HTTP/" in data:
            self.close()
        self._server.sendall(data)

    def _reply(self, data):
        if not self.stalled:
            self.received += data
            self._browser.sendall(data)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
