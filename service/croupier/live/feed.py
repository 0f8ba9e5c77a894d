"""One caller's way through a table's log, as a page, a long poll or a stream."""

import socket
import time
from collections.abc import Iterator
from typing import NamedTuple

from croupier.errors import Unavailable
from croupier.live.readers import Reader, Readers
from croupier.referee import tokens
from croupier.referee.replies import Update, update_after
from croupier.store.tables import Page, Store
from croupier_engine.refusal import Refusal
from croupier_engine.table.callers import SPECTATOR

HEARTBEAT_SECONDS = 15
PAGE = 200
_RETRY_SECONDS = 1


class Viewer(NamedTuple):
    table_id: str
    token: str | None
    seat: int | None
    connection: socket.socket


class Feed:
    """Reads the first page as it is made, so that a refusal comes before any reply has begun."""

    def __init__(
        self, store: Store, readers: Readers, viewer: Viewer, after: int | None, limit: int = PAGE
    ) -> None:
        self._store, self._readers, self._viewer, self._limit = store, readers, viewer, limit
        self._after = after
        self._revision = b""
        self._caller = SPECTATOR
        self._tokens: dict[str, bytes] | None = None  # the table's, when the caller was last checked
        self._reader: Reader | None = None
        self._first: Update | None = self._take(store.read(viewer.table_id, after, limit))

    def poll(self, seconds: float) -> Update:
        update = self._opening()
        if update.events or update.reset or not seconds:
            return update
        reader, until = self.listen(), time.monotonic() + seconds
        try:
            while not reader.gone and time.monotonic() < until:
                if news := self._next(reader, min(until, time.monotonic() + HEARTBEAT_SECONDS)):
                    return news
                reader.must_read = True
            return self._next(reader, until=0) or update
        finally:
            self.close()

    def listen(self) -> Reader:
        viewer = self._viewer
        self._reader = self._reader or self._readers.add(viewer.table_id, viewer.token, viewer.connection)
        return self._reader

    def stream(self) -> Iterator[Update | None]:
        """Updates, with None for a heartbeat. Rides out a Redis outage; ends on any other refusal."""
        reader, beat_at = self.listen(), time.monotonic() + HEARTBEAT_SECONDS
        yield self._opening()
        while not reader.gone:
            try:
                if update := self._next(reader, beat_at):
                    yield update
                    del update  # an idle stream should hold no table
            except Unavailable:
                reader.woken.wait(_RETRY_SECONDS)
                reader.woken.clear()
            except Refusal:
                return
            if time.monotonic() >= beat_at:
                beat_at = time.monotonic() + HEARTBEAT_SECONDS
                reader.must_read = True  # in case an announcement was lost, or the table expired
                yield None

    def close(self) -> None:
        if self._reader:
            self._readers.remove(self._reader)
            self._reader = None

    def _opening(self) -> Update:
        first, self._first = self._first, None
        assert first is not None
        return first

    def _next(self, reader: Reader, until: float) -> Update | None:
        """The next update, or None if there is none by `until` or the client has gone."""
        while True:
            reader.woken.clear()
            if page := self._heard(reader) or self._read(reader):
                update = self._take(page)
                reader.must_read |= update.has_more
                return update
            remaining = until - time.monotonic()
            if reader.gone or remaining <= 0:
                return None
            reader.woken.wait(remaining)

    def _heard(self, reader: Reader) -> Page | None:
        """The next announced commit, if it follows on exactly from what this reader has."""
        while reader.inbox and not reader.must_read:
            previous, page = reader.inbox.pop(0)
            if previous == self._revision and len(page.events) <= self._limit:
                return page
            reader.must_read = page.snapshot.revision != self._revision
        return None

    def _read(self, reader: Reader) -> Page | None:
        if not reader.must_read:
            return None
        reader.must_read = False
        reader.inbox.clear()
        try:
            return self._store.read_if_changed(
                self._viewer.table_id, self._after, self._limit, self._revision
            )
        except Unavailable:
            reader.must_read = True
            raise

    def _take(self, page: Page) -> Update:
        if page.snapshot.record.tokens != self._tokens:  # a seat that leaves takes its token with it
            self._caller = tokens.looking(page.snapshot, self._viewer.token, self._viewer.seat)
            self._tokens = page.snapshot.record.tokens
        update = update_after(page, self._caller, self._after)
        self._after = update.next_after
        self._revision = b"" if update.has_more else page.snapshot.revision
        return update
