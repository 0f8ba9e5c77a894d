"""A worker's one subscription connection. It only hurries readers along: the log is the truth."""

from collections.abc import Callable
from typing import Any, NamedTuple

import gevent
import msgspec
from gevent.event import Event

from croupier.logs import log
from croupier.store import keys
from croupier.store.records import FORMAT, Announcement, Snapshot, unpacked
from croupier.store.tables import Page, Store
from croupier.store.topology import FAILURES, Topology

_PING_SECONDS, _SILENCE_SECONDS, _RECONNECT_SECONDS = 2, 6, 0.25
_ANNOUNCEMENT = msgspec.msgpack.Decoder(Announcement)


class News(NamedTuple):
    previous: bytes
    page: Page


class Subscription:
    """Calls `hear` with each commit of a followed table, or with None when some may have been missed."""

    def __init__(self, topology: Topology, store: Store, hear: Callable[[str, News | None], None]) -> None:
        self._topology, self._store, self._hear = topology, store, hear
        self._followed: set[str] = set()
        self._commands: list[tuple[str, str]] = []
        self._to_send = Event()
        self._listener: gevent.Greenlet[[], None] | None = None

    def follow(self, table_id: str) -> None:
        self._followed.add(table_id)
        self._send("SUBSCRIBE", table_id)
        if self._listener is None:
            self._listener = gevent.spawn(self._keep_listening)

    def unfollow(self, table_id: str) -> None:
        self._followed.discard(table_id)
        self._send("UNSUBSCRIBE", table_id)

    def _send(self, command: str, table_id: str) -> None:
        self._commands.append((command, keys.channel(table_id)))
        self._to_send.set()

    def _keep_listening(self) -> None:
        while True:
            try:
                self._listen(self._topology.connection())
            except FAILURES as error:
                log.debug("The subscription was lost: %s", error)
            except Exception:
                log.exception("The subscription failed")
            self._commands.clear()
            gevent.sleep(_RECONNECT_SECONDS)

    def _listen(self, connection: Any) -> None:
        self._commands = [("SUBSCRIBE", keys.channel(table_id)) for table_id in self._followed]
        self._to_send.set()
        writer = gevent.spawn(self._write, connection)
        watcher = self._topology.watch(connection, connection.disconnect)
        try:
            while True:
                # The writer's pings make silence a sign that the connection is dead.
                reply = connection.read_response(timeout=_SILENCE_SECONDS, disconnect_on_error=False)
                if reply[:1] in ([b"message"], [b"subscribe"]):  # with no channel, a pong is no list
                    table_id = reply[1].rpartition(b":")[2].decode()
                    self._hear(table_id, _news(reply[2], self._store) if reply[0] == b"message" else None)
        finally:
            gevent.killall([writer, watcher])
            connection.disconnect()

    def _write(self, connection: Any) -> None:
        try:
            while True:
                self._to_send.wait(_PING_SECONDS)
                self._to_send.clear()
                commands, self._commands = self._commands or [("PING", "alive")], []
                connection.send_packed_command(connection.pack_commands(commands), check_health=False)
        except FAILURES:
            return  # the listener notices too, and starts again


def _news(message: bytes, store: Store) -> News | None:
    """None for a deletion, which is announced as nothing, or for a newer server's format."""
    try:
        commit = _ANNOUNCEMENT.decode(message)
    except msgspec.DecodeError:
        return None
    if commit.format != FORMAT:
        return None
    if own := store.committing.get(commit.revision):
        return News(commit.previous, own)
    snapshot = Snapshot.decode(commit.revision, commit.record)
    first_seq = snapshot.table.version - len(commit.entries) + 1
    return News(commit.previous, Page(snapshot, first_seq, unpacked(commit.entries, first_seq)))
