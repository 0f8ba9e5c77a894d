"""The streams, sockets and long polls of one worker, and the limits on how many there are."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from gevent.event import Event

from croupier.config.settings import Config
from croupier.following.presence import Presence
from croupier.following.subscription import News, Subscription
from croupier.following.wire import Wire
from croupier.monitoring import metrics
from croupier.redis.link import Link
from croupier.referee.tokens import Credential, Viewpoint
from croupier.store.store import Store
from croupier_engine.refusal import TryLater

K = TypeVar("K")
_INBOX = 4  # a reader that falls further behind reads the log instead


class Viewer(NamedTuple):
    table_id: str  # empty for an app's feed
    viewpoint: Viewpoint
    address: str | None  # None for an app
    wire: Wire
    wants_layout: bool = False


class Reader:
    __slots__ = ("inbox", "is_interrupted", "must_read", "take_at_once", "viewer", "woken")

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.inbox: list[News] = []
        self.must_read = True  # a commit may have come between its first read and now
        self.woken = Event()
        # Set while the reader is idle. It returns true if it has sent the commit, so that nobody need wake.
        self.take_at_once: Callable[[News], bool] | None = None
        self.watch()

    def watch(self) -> None:
        """Sets `is_interrupted` when the client sends something or hangs up, or the worker starts to shut
        down."""
        self.is_interrupted = False
        self.viewer.wire.watch(self._interrupt)

    def hear(self, news: News | None) -> None:
        if news and self.take_at_once and not (self.inbox or self.must_read) and self.take_at_once(news):
            return
        if news and len(self.inbox) < _INBOX:
            self.inbox.append(news)
        else:
            self.must_read = True
        self.woken.set()

    def _interrupt(self) -> None:
        self.is_interrupted = True
        self.woken.set()


class Readers:
    def __init__(self, link: Link, store: Store, config: Config) -> None:
        self._config, self.heartbeat_seconds = config, config.timers.heartbeat
        self._by_table: dict[str, list[Reader]] = {}
        self._count = self._spectators = 0
        self._by_address: Counter[str | None] = Counter()
        self._by_credential: Counter[tuple[str, Credential]] = Counter()
        self.subscription = Subscription(link.topology, store, self._hear)
        self.presence = Presence(link, self.heartbeat_seconds)

    def admit(self, viewer: Viewer) -> Reader:
        """Counts a new reader against the limits, or refuses it. It gets its table's commits only after
        `follow`."""
        self._check_room(viewer)
        self._tally(viewer, 1)
        return Reader(viewer)

    def follow(self, reader: Reader) -> None:
        table_id = reader.viewer.table_id
        if table_id not in self._by_table:
            self._by_table[table_id] = []
            self.subscription.follow(table_id)
        self._by_table[table_id].append(reader)

    def release(self, reader: Reader) -> None:
        reader.viewer.wire.unwatch()
        self._tally(reader.viewer, -1)
        table_id = reader.viewer.table_id
        if reader in (others := self._by_table.get(table_id, [])):
            others.remove(reader)
            if not others:
                del self._by_table[table_id]
                self.subscription.unfollow(table_id)

    def _tally(self, viewer: Viewer, change: int) -> None:
        credential = viewer.viewpoint.credential
        self._count += change
        self._spectators += change if credential is None else 0
        _add(self._by_address, viewer.address, change)
        _add(self._by_credential, (viewer.table_id, credential), change)
        metrics.READERS.inc(change)

    def _check_room(self, viewer: Viewer) -> None:
        config, credential = self._config, viewer.viewpoint.credential
        neighbours, alike = self._by_address[viewer.address], self._by_credential[viewer.table_id, credential]
        if self._count >= config.max_streams:
            detail = "This server has no room for another stream or long poll. Poll without `wait` for now."
        elif credential is None and self._spectators >= config.max_streams // 2:
            detail = "This server has no room for another waiting spectator. Poll without `wait` for now."
        elif viewer.address and config.max_address_streams and neighbours >= config.max_address_streams:
            detail = f"This address is at its limit of streams and long polls ({neighbours}). Close one."
        elif credential is None and alike >= config.max_spectator_streams:
            detail = f"This table is at its limit of waiting spectators ({alike}). Poll without `wait`."
        elif credential is not None and alike >= config.max_token_streams:
            detail = f"This token is at its limit of streams and long polls ({alike}). Close one first."
        else:
            return
        raise TryLater("too_many_streams", detail, seconds=5)

    def _hear(self, table_id: str, news: News | None) -> None:
        for reader in self._by_table.get(table_id, ()):
            reader.hear(news)


def _add(counts: Counter[K], key: K, change: int) -> None:
    counts[key] += change
    if not counts[key]:
        del counts[key]
