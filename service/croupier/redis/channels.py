"""A worker's one subscribed connection, which its clock and its readers share."""

import time
from collections.abc import Callable
from functools import cache
from typing import Any

import gevent
from gevent.event import Event
from redis import exceptions

from croupier.monitoring.logs import log
from croupier.redis.topology import FAILURES, Topology

# The clock's sweep publishes more often than this, so a sound connection is never pinged.
_QUIET_SECONDS, _DEAD_SECONDS = 5, 7
_RECONNECT_SECONDS, _FORBIDDEN_SECONDS = 0.25, 10

OnMessage = Callable[[bytes | None], None]


class Channels:
    def __init__(self, topology: Topology) -> None:
        self._topology = topology
        self._followed: dict[str, OnMessage] = {}
        self._commands: list[tuple[str, str]] = []
        self._to_send = Event()
        self._heard_at = 0.0
        self._listener: gevent.Greenlet[[], None] | None = None
        self.is_subscribed = False

    def follow(self, channel: str, on_message: OnMessage) -> None:
        """Passes on each message, and None on subscribing, since some may have been missed before that."""
        self._followed[channel] = on_message
        self._send("SUBSCRIBE", channel)
        if self._listener is None:
            self._listener = gevent.spawn(self._keep_listening)

    def unfollow(self, channel: str) -> None:
        del self._followed[channel]
        self._send("UNSUBSCRIBE", channel)

    def _send(self, command: str, channel: str) -> None:
        self._commands.append((command, channel))
        self._to_send.set()

    def _keep_listening(self) -> None:
        while True:
            pause = _RECONNECT_SECONDS
            try:
                self._listen(self._topology.connection())
            except FAILURES as error:
                log.debug("The subscription was lost: %s", error)
                if isinstance(error, exceptions.NoPermissionError) and not self.is_subscribed:
                    pause = _FORBIDDEN_SECONDS
            except Exception:
                log.exception("The subscription failed")
            self.is_subscribed = False
            self._commands.clear()
            gevent.sleep(pause)

    def _listen(self, connection: Any) -> None:
        self._commands = [("SUBSCRIBE", channel) for channel in self._followed]
        self._to_send.set()
        writer = gevent.spawn(self._write, connection)
        watcher = self._topology.watch(connection, connection.disconnect)
        try:
            while True:
                self._heard_at = time.monotonic()
                reply = connection.read_response(timeout=_DEAD_SECONDS, disconnect_on_error=False)
                if reply[:1] in ([b"message"], [b"subscribe"]):  # PING's reply may be a plain string
                    self.is_subscribed = True
                    if on_message := self._followed.get(reply[1].decode()):
                        on_message(reply[2] if reply[0] == b"message" else None)
        finally:
            gevent.killall([writer, watcher])
            connection.disconnect()

    def _write(self, connection: Any) -> None:
        try:
            while True:
                self._to_send.wait(max(self._heard_at + _QUIET_SECONDS - time.monotonic(), 0.5))
                self._to_send.clear()
                commands, self._commands = self._commands, []
                if not commands and time.monotonic() - self._heard_at >= _QUIET_SECONDS:
                    commands = [("PING", "alive")]
                if commands:
                    connection.send_packed_command(connection.pack_commands(commands), check_health=False)
        except FAILURES:
            return  # the listener notices too, and starts again


@cache
def channels_of(topology: Topology) -> Channels:
    return Channels(topology)
