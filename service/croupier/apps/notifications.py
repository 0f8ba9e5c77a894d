"""Tells a worker that one of an app's tables has changed, which wakes its waiting feeds and its webhooks."""

from collections.abc import Callable

import gevent

from croupier.redis.channels import channels_of
from croupier.redis.topology import Topology

_LINGER_SECONDS = 60  # a feed is asked for again and again, and should not subscribe each time

# It gets the table's shard, or None if notifications may have been missed.
OnMessage = Callable[[str | None], None]


class AppNotifications:
    def __init__(self, topology: Topology, app: str) -> None:
        self._topology, self._app = topology, app
        self._callbacks: list[OnMessage] = []
        self._is_following = False
        self._lingering: gevent.Greenlet[[], None] | None = None

    @property
    def is_subscribed(self) -> bool:
        return channels_of(self._topology).is_subscribed

    def add(self, on_message: OnMessage) -> None:
        self._callbacks.append(on_message)
        if not self._is_following:
            self._is_following = True
            channels_of(self._topology).follow(self._topology.app_channel(self._app), self._pass_on)

    def remove(self, on_message: OnMessage) -> None:
        self._callbacks.remove(on_message)
        if self._lingering is None or self._lingering.dead:
            self._lingering = gevent.spawn_later(_LINGER_SECONDS, self._unsubscribe_if_unused)

    def _unsubscribe_if_unused(self) -> None:
        if self._is_following and not self._callbacks:
            self._is_following = False
            channels_of(self._topology).unfollow(self._topology.app_channel(self._app))

    def _pass_on(self, message: bytes | None) -> None:
        for on_message in self._callbacks:
            on_message(message.decode(errors="replace") if message else None)
