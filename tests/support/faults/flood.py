"""A socket's client that sends without pause."""

import json
import socket
import threading
from collections import Counter
from contextlib import suppress


class Flood:
    """Sends `data` again and again on a `RawSocket`, and reads all that comes, within its `with` block."""

    def __init__(self, raw, data):
        self._raw, self._data = raw, data * (8192 // len(data))
        self.counts, self.version, self.ended = Counter(), 0, threading.Event()
        # Or megabytes of it would be left for the server to work through.
        raw.connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16384)
        self._threads = [threading.Thread(target=task) for task in (self._send, self._read)]

    def _send(self):
        with suppress(OSError):
            while not self.ended.is_set():
                self._raw.write(self._data)

    def _read(self):
        with suppress(OSError):
            for message in map(json.loads, iter(self._raw.receive, None)):
                self.counts[message["problem"]["code"] if "problem" in message else message["type"]] += 1
                self.version = message.get("update", {}).get("next_after", self.version)
        self.ended.set()

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *error):
        self.ended.set()
        with suppress(OSError):
            self._raw.connection.shutdown(socket.SHUT_RDWR)
        for thread in self._threads:
            thread.join()
        self._raw.connection.close()
