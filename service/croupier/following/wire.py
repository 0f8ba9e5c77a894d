"""A client's connection, for replies that last."""

from abc import abstractmethod
from collections.abc import Callable


class Wire:
    """As plain WSGI has it: a hang-up is noticed only at the next write, and there is no socket."""

    def watch(self, stirred: Callable[[], None]) -> None:
        """Calls `stirred`, once, when the client sends something or hangs up."""

    def unwatch(self) -> None:
        """Stops watching for good."""


class SocketWire(Wire):
    """What Croupier's own server offers besides. Only `flush` ever waits."""

    unsent = b""  # what was pushed and has not yet gone

    @property
    @abstractmethod
    def is_draining(self) -> bool:
        """Whether the server is stopping."""

    @abstractmethod
    def push(self, data: bytes) -> None:
        """Sends what will go at once, and keeps the rest for `flush`."""

    @abstractmethod
    def push_chunk(self, data: bytes) -> None:
        """The same, as the next part of a reply that the server has begun."""

    @abstractmethod
    def flush(self) -> None:
        """Waits until all that was pushed has gone."""

    @abstractmethod
    def take_over(self) -> None:
        """The connection will stop speaking HTTP, so the server must close it after this reply."""

    @abstractmethod
    def receive(self) -> bytes | None:
        """What has come, None if nothing has, or no bytes if the client has gone."""
