"""Follows one table's log for one caller: as a page, a long poll, a stream or a socket."""

import time
from collections.abc import Callable, Iterator
from typing import Self

from gevent import get_hub
from gevent.event import Event

from croupier.errors import Unavailable
from croupier.following.readers import Reader, Readers, Viewer
from croupier.following.subscription import News
from croupier.following.wire import SocketWire
from croupier.referee import tokens
from croupier.referee.splicing import Spliced, spliced, with_layout
from croupier.store.connected import Connected, is_outdated
from croupier.store.records import Page
from croupier.store.store import Known, Store
from croupier_engine.refusal import Refusal
from croupier_engine.table.state.callers import SPECTATOR

PAGE = 200
_RETRY_SECONDS = 1
# Polls often open together, and each would end the others. So they wait this long for a move to tell of it.
_ARRIVAL_SECONDS = 3


class Follower:
    """The constructor reads the first page, so that any refusal comes before the reply has begun."""

    def __init__(
        self,
        store: Store,
        readers: Readers,
        viewer: Viewer,
        after: int | None,
        check: str | None,
        limit: int = PAGE,
        *,
        stays: bool = True,
    ) -> None:
        self._store, self._readers, self._viewer, self._limit = store, readers, viewer, limit
        self._after, self._check = after, check
        self._revision = b""
        self._connected: Connected = frozenset()
        self._stays, self._is_present = stays, False
        self._reader: Reader | None = None
        self._push: Callable[[Spliced], None] | None = None
        self._wire = viewer.wire if isinstance(viewer.wire, SocketWire) else None
        self._beat_at = time.monotonic() + self._readers.heartbeat_seconds
        self._caller = SPECTATOR
        self._tokens: dict[str, bytes] | None = None  # the table's, when the caller was last checked
        self._own_seat = tokens.seat_of(viewer.viewpoint.credential)
        self._first: Spliced | None = self._take(store.read(viewer.table_id, after, limit, check))
        self._has_missed_someone = is_outdated(check, self._connected)

    def opening(self) -> Spliced:
        first, self._first = self._first, None
        assert first is not None
        return first

    def poll(self, seconds: float) -> Spliced:
        update = self.opening()
        if not seconds:
            return update
        try:
            if not (update.is_news or self._has_missed_someone):
                return self._wait_for_news(update, seconds)
            self.set_present(True)
            return update
        finally:
            self.close()

    def _wait_for_news(self, update: Spliced, seconds: float) -> Spliced:
        reader, until, at_first = self.listen(), time.monotonic() + seconds, self._connected
        while not reader.is_interrupted and time.monotonic() < until:
            if latest := self._next(reader, min(until, time.monotonic() + self._readers.heartbeat_seconds)):
                if latest.is_news or not at_first <= self._connected:
                    return latest
                update, until = latest, min(until, time.monotonic() + _ARRIVAL_SECONDS)
            else:
                reader.must_read = True
        return self._next(reader, until=0) or update

    def listen(self, push: Callable[[Spliced], None] | None = None) -> Reader:
        """Starts listening. Given `push`, the greenlet that learns of a commit calls it, and this one can
        sleep on."""
        self._reader, self._push = self._readers.admit(self._viewer), push
        if self._wire:
            self._wire.on_stall = self._reader.woken.set
        self._readers.follow(self._reader)
        self.set_present(True)
        return self._reader

    def set_present(self, is_present: bool) -> None:
        """Says whether this reader makes its seat `connected`. Only one with the seat's own token can."""
        was_present, self._is_present = self._is_present, is_present
        if self._own_seat is None or was_present == is_present:
            return
        presence, table_id = self._readers.presence, self._viewer.table_id
        if is_present:
            presence.arrive(table_id, self._own_seat)
        else:
            presence.leave(table_id, self._own_seat, is_stopping=self._viewer.wire.is_draining)

    def updates(self) -> Iterator[Spliced | None]:
        """Yields the updates that were not pushed, and None for each heartbeat, until the client sends or
        hangs up.

        It waits out a Redis outage, and raises any other refusal.
        """
        reader = self._reader
        assert reader is not None
        while not reader.is_interrupted:
            try:
                if update := self._next(reader, self._beat_at):
                    yield update
                    del update  # an idle stream should hold no table
            except Unavailable:
                reader.woken.wait(_RETRY_SECONDS)
                reader.woken.clear()
            if time.monotonic() >= self._beat_at:
                self._beat_at = time.monotonic() + self._readers.heartbeat_seconds
                reader.must_read = True  # in case an announcement was lost, or the table expired
                yield None

    def catch_up(self, version: int = 0) -> Iterator[Spliced]:
        """Yields the updates that have arrived, and reads any others up to `version`. It never waits for
        more."""
        reader = self._reader
        assert reader is not None
        while reader.inbox or reader.must_read or (self._after or 0) < version:
            update = self._next(reader, until=0)
            if not update and (self._after or 0) < version:
                reader.must_read = True
                update = self._next(reader, until=0)
            if not update:
                return
            yield update
            if update.next_after >= version:
                return

    def __enter__(self) -> Self:
        """Within the block this reader is idle, and news may be pushed."""
        if self._push and self._reader:
            self._reader.take_at_once = self._pushed
        return self

    def __exit__(self, *error: object) -> None:
        if self._reader:
            self._reader.take_at_once = None

    def close(self) -> None:
        if self._reader:
            self._readers.release(self._reader)
            self._reader = self._push = None
        self.set_present(False)

    def _next(self, reader: Reader, until: float) -> Spliced | None:
        """The next update, or None if `until` passes or the client sends or hangs up first."""
        while True:
            reader.woken.clear()
            if self._wire and self._wire.is_stalled:
                self._wire.flush()
            if (reader.inbox or reader.must_read) and (page := self._heard(reader) or self._read(reader)):
                update = self._take(page)
                reader.must_read |= update.has_more
                return update
            remaining = until - time.monotonic()
            if reader.is_interrupted or remaining <= 0:
                return None
            with self:
                _wait(reader.woken, remaining)

    def _pushed(self, news: News) -> bool:
        wire = self._wire
        if self._is_known(news.page):
            return True
        if not (self._push and wire and not wire.is_stalled and self._follows_on(news)):
            return False
        try:
            self._push(self._take(news.page))
        except Refusal:
            return False  # its own greenlet will meet this too, and end
        return True

    def _follows_on(self, news: News) -> bool:
        return news.previous == self._revision and len(news.page.events) <= self._limit

    def _is_known(self, page: Page) -> bool:
        return (
            page.snapshot.revision == self._revision
            and self._with_own_seat(page).snapshot.connected == self._connected
        )

    def _with_own_seat(self, page: Page) -> Page:
        """A reader that stays is never told that it is away, though Redis may not have its lease yet."""
        connected = page.snapshot.connected or frozenset()
        if not self._stays or self._own_seat is None or self._own_seat in connected:
            return page
        return page.with_connected(connected | {self._own_seat})

    def _heard(self, reader: Reader) -> Page | None:
        """The next announced commit, if it directly follows the last one that this reader has."""
        while reader.inbox and not reader.must_read:
            news = reader.inbox.pop(0)
            if self._follows_on(news) and not self._is_known(news.page):
                return news.page
            reader.must_read = news.page.snapshot.revision != self._revision
        return None

    def _read(self, reader: Reader) -> Page | None:
        if not reader.must_read:
            return None
        reader.must_read = False
        reader.inbox.clear()
        try:
            page = self._store.read_if_changed(
                self._viewer.table_id,
                self._after,
                self._limit,
                self._check,
                Known(self._revision, self._connected),
            )
        except Unavailable:
            reader.must_read = True
            raise
        return None if not page or self._is_known(page) else page

    def _take(self, page: Page) -> Spliced:
        page, viewpoint = self._with_own_seat(page), self._viewer.viewpoint
        # The caller is checked again only if the tokens have changed, or if the host is viewing a seat,
        # which can stop being hosted with no change of token.
        names_a_seat = viewpoint.seat is not None or viewpoint.external_id is not None
        if names_a_seat or page.snapshot.record.tokens != self._tokens:
            self._caller = tokens.caller_for(page.snapshot, viewpoint)
            self._tokens = page.snapshot.record.tokens
        has_gap = self._after is not None and page.first_seq != self._after + 1
        update = spliced(page, self._caller, reset=has_gap or page.diverged)
        if self._viewer.wants_layout:
            update = with_layout(update, page, self._caller)
        self._after, self._check = update.next_after, update.next_check
        self._revision = b"" if update.has_more else page.snapshot.revision
        self._connected = page.snapshot.connected or frozenset()
        return update


def _wait(woken: Event, seconds: float) -> None:
    """A bare timer is much cheaper than the `Timeout` that `woken.wait(seconds)` would make."""
    timer = get_hub().loop.timer(seconds)
    timer.start(woken.set, update=True)
    try:
        woken.wait()
    finally:
        timer.close()
