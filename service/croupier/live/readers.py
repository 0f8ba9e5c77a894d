"""The streams and long polls of one worker, and the limits on how many there are."""

import socket

import gevent
from gevent.event import Event

from croupier import metrics
from croupier.config import Config
from croupier.errors import TryLater
from croupier.store.subscription import News, Subscription
from croupier.store.tables import Store
from croupier.store.topology import Topology

_INBOX = 4  # a reader that falls further behind reads the log instead
_READABLE = 1


class Reader:
    __slots__ = ("_watcher", "gone", "inbox", "must_read", "table_id", "token", "woken")

    def __init__(self, table_id: str, token: str | None, connection: socket.socket) -> None:
        self.table_id, self.token = table_id, token
        self.inbox: list[News] = []
        self.must_read = True  # a commit may have come between its first read and now
        self.gone = False
        self.woken = Event()
        # A waiting client sends nothing, so its socket turns readable only when it hangs up or when
        # the worker shuts it to drain. Either frees its place at once, not at the next heartbeat.
        self._watcher = gevent.get_hub().loop.io(connection.fileno(), _READABLE)
        self._watcher.start(self._hung_up)

    def hear(self, news: News | None) -> None:
        if news and len(self.inbox) < _INBOX:
            self.inbox.append(news)
        else:
            self.must_read = True
        self.woken.set()

    def _hung_up(self) -> None:
        self._watcher.stop()
        self.gone = True
        self.woken.set()

    def close(self) -> None:
        self._watcher.stop()
        self._watcher.close()


class Readers:
    def __init__(self, topology: Topology, store: Store, config: Config) -> None:
        self._config = config
        self._by_table: dict[str, list[Reader]] = {}
        self._count = 0
        self._subscription = Subscription(topology, store, self._hear)

    def add(self, table_id: str, token: str | None, connection: socket.socket) -> Reader:
        self._check_room(table_id, token)
        if table_id not in self._by_table:
            self._by_table[table_id] = []
            self._subscription.follow(table_id)
        reader = Reader(table_id, token, connection)
        self._by_table[table_id].append(reader)
        self._count += 1
        metrics.READERS.inc()
        return reader

    def remove(self, reader: Reader) -> None:
        reader.close()
        others = self._by_table[reader.table_id]
        others.remove(reader)
        self._count -= 1
        metrics.READERS.dec()
        if not others:
            del self._by_table[reader.table_id]
            self._subscription.unfollow(reader.table_id)

    def _check_room(self, table_id: str, token: str | None) -> None:
        config = self._config
        alike = sum(reader.token == token and not reader.gone for reader in self._by_table.get(table_id, ()))
        if self._count >= config.max_streams:
            detail = "This server has no room for another stream or long poll. Poll without `wait` for now."
        elif token is None and alike >= config.max_spectator_streams:
            detail = f"This table is at its limit of waiting spectators ({alike}). Poll without `wait`."
        elif token is not None and alike >= config.max_token_streams:
            detail = f"This token is at its limit of streams and long polls ({alike}). Close one first."
        else:
            return
        raise TryLater("too_many_streams", detail, seconds=5)

    def _hear(self, table_id: str, news: News | None) -> None:
        for reader in self._by_table.get(table_id, ()):
            reader.hear(news)
