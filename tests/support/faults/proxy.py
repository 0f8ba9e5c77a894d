"""A TCP proxy on loopback that can lose or rewrite a reply, hold a request and cut a replica off."""

import select
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field


@dataclass
class _Trap:
    marker: bytes
    cut: bool
    meanwhile: object
    sprung: threading.Event = field(default_factory=threading.Event)


@dataclass
class _Hold:
    marker: bytes
    sprung: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)


class Proxy:
    def __init__(self, target_port, rewrite=lambda reply: reply):
        self._rewrite, self._severed, self._hold = rewrite, False, None
        self.target_port = target_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._trap, self._lock, self._closed = None, threading.Lock(), False
        self.connections = self._cuts = 0
        threading.Thread(target=self._accept, daemon=True).start()

    def lose_reply(self, marker, *, cut=True, meanwhile=lambda: None):
        """Delivers the next request that holds `marker`, and drops its reply. Then calls `meanwhile`, and
        either cuts the connection or leaves it silent. Returns an event that is set at the drop."""
        self._trap = trap = _Trap(marker, cut, meanwhile)
        return trap.sprung

    def cut(self):
        """Ends every open connection."""
        self._cuts += 1

    def hold_request(self, marker):
        """Keeps back the next request that holds `marker`, from `sprung` until `released` is set."""
        self._hold = _Hold(marker)
        return self._hold

    def sever_replication(self, severed=True):
        """While severed, nothing passes between the primary behind the proxy and its replicas."""
        self._severed = severed

    def _accept(self):
        with self._listener:
            while not self._closed:
                if select.select([self._listener], [], [], 0.1)[0]:
                    client, _ = self._listener.accept()
                    self.connections += 1
                    threading.Thread(target=self._relay, args=[client], daemon=True).start()

    def _relay(self, client):
        trap, replicating, cuts = None, False, self._cuts
        with suppress(OSError), client, socket.create_connection(("127.0.0.1", self.target_port)) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while not self._closed and cuts == self._cuts:
                for source in select.select([client, server], [], [], 0.1)[0]:
                    if not (data := source.recv(1 << 20)):
                        return
                    replicating |= source is client and b"PSYNC" in data
                    if replicating and self._severed:
                        return
                    if source is client:
                        trap = trap or self._take_trap(data)
                        if (hold := self._hold) and hold.marker in data:
                            hold.sprung.set()
                            hold.released.wait(15)
                        server.sendall(data)
                    elif not trap:
                        client.sendall(self._rewrite(data))
                    elif not trap.sprung.is_set():
                        trap.meanwhile()
                        trap.sprung.set()
                        if trap.cut:
                            return

    def _take_trap(self, request):
        with self._lock:
            trap = self._trap
            if not trap or trap.marker not in request:
                return None
            self._trap = None
            return trap

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._closed = True
