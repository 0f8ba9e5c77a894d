"""A client's connection, as a stream, a socket or a long poll uses it."""

from abc import abstractmethod
from collections.abc import Callable


class Wire:
    """The connection under a plain WSGI server, where a hang-up is noticed only at the next write."""

    @property
    def is_draining(self) -> bool:
        """Whether the server is stopping."""
        return False

    def watch(self, on_activity: Callable[[], None]) -> None:
        """Calls `on_activity`, once, when the client sends something or hangs up."""

    def unwatch(self) -> None:
        """Stops watching for good."""


class SocketWire(Wire):
    """The connection under Croupier's own server, which exposes the socket. Only `flush` ever waits."""

    is_stalled = False  # whether the client has not taken all that was pushed, so that a `flush` is needed
    on_stall: Callable[[], None] | None = None

    @abstractmethod
    def push(self, data: bytes) -> None:
        """Queues data, which goes out as soon as the worker's other greenlets have had their turn."""

    @abstractmethod
    def push_chunk(self, data: bytes) -> None:
        """The same, as the next part of a reply that the server has begun."""

    @abstractmethod
    def flush(self) -> None:
        """Sends all that was pushed, and waits until it has gone."""

    @abstractmethod
    def take_over(self) -> None:
        """The connection will stop speaking HTTP, so the server must close it after this reply."""

    @abstractmethod
    def receive(self) -> bytes | None:
        """The bytes that have arrived, None if there are none yet, or b"" if the client has gone."""
