"""A TCP relay on loopback between a browser and the server. It records, and can break, what passes."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server_port):
        self._server_port, self._links, self.down = server_port, [], False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def received(self):
        """Every byte that the server has sent to the browser."""
        return b"".join(link.received for link in self._links).decode(errors="replace")

    def cut(self):
        """Ends every connection, and admits none until `mend`."""
        self.down = True
        for link in self._links:
            link.close()

    def mend(self):
        self.down = False

    def stall(self):
        """The open streams stay open, and deliver nothing more."""
        for link in self._links:
            link.stalled = link.is_stream

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                link = _Link(browser, socket.create_connection(("127.0.0.1", self._server_port)))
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
    def __init__(self, browser, server):
        self._browser, self._server = browser, server
        self.received, self.is_stream, self.stalled = b"", False, False

    def start(self):
        threading.Thread(target=self._run, daemon=True).start()

    def close(self):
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
        self.is_stream |= b"/stream HTTP/" in data
        self._server.sendall(data)

    def _reply(self, data):
        if not self.stalled:
            self.received += data
            self._browser.sendall(data)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
