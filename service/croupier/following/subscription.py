"""Passes the commits of followed tables to a worker's readers.

This only saves them a read. A reader that misses a commit finds it in the table's log.
"""

from collections.abc import Callable

import gevent
import msgspec
from msgspec import Struct

from croupier.following.presence import NOTICE
from croupier.redis import keys
from croupier.redis.channels import channels_of
from croupier.redis.topology import Topology
from croupier.store.commit import Commit
from croupier.store.connected import seats_in
from croupier.store.records import FORMAT, Announcement, Page, Snapshot, unpacked
from croupier.store.store import Store
from croupier_engine.refusal import Refusal
from croupier_engine.table.state.saving import MissingGame

_ANNOUNCEMENT = msgspec.msgpack.Decoder(Announcement)
_OWN_KEPT = 8  # revisions for each table; forgetting one only costs the decoding of its announcement
_GATHER_SECONDS = 0.5  # so that a room of phones which return together costs one update


class News(Struct, frozen=True):
    """A commit or, if its page has no events, who is connected now."""

    previous: bytes
    page: Page


class Subscription:
    """Calls `hear` with each commit of a followed table, or with None when some may have been missed.

    This worker's own commits are passed on as they return, and their announcements are skipped.
    """

    def __init__(self, topology: Topology, store: Store, hear: Callable[[str, News | None], None]) -> None:
        self._channels, self._store, self._hear = channels_of(topology), store, hear
        self._own: dict[str, list[bytes]] = {}  # revisions, by followed table
        self._to_look_at: set[str] = set()

    def follow(self, table_id: str) -> None:
        self._own[table_id] = []
        self._channels.follow(keys.channel(table_id), lambda message: self._announced(table_id, message))

    def unfollow(self, table_id: str) -> None:
        del self._own[table_id]
        self._channels.unfollow(keys.channel(table_id))

    def skip_announcement(self, commit: Commit) -> None:
        """Called before this worker sends a commit, whose announcement may come sooner than its reply."""
        if (own := self._own.get(commit.after.table.id)) is not None:
            own[:] = *own[1 - _OWN_KEPT :], commit.after.revision

    def pass_on(self, commit: Commit, page: Page) -> None:
        """Gives readers a commit of this worker's as soon as it is stored."""
        if commit.after.table.id in self._own:
            self._hear(commit.after.table.id, News(commit.previous, page))

    def stop_skipping(self, commit: Commit) -> None:
        """Called for a commit of this worker's that Redis has not confirmed."""
        table_id = commit.after.table.id
        if (own := self._own.get(table_id)) is None:
            return
        if commit.after.revision in own:
            own.remove(commit.after.revision)  # if it is stored after all, readers need its announcement
        else:
            self._hear(table_id, None)  # its announcement has been skipped, so readers must read the log

    def _announced(self, table_id: str, message: bytes | None) -> None:
        if message == NOTICE:
            self._look_soon(table_id)
            return
        connected, _, announcement = (message or b"").partition(b"\n")
        try:
            commit = _ANNOUNCEMENT.decode(announcement)  # a deletion is empty
        except msgspec.DecodeError:
            self._hear(table_id, None)
            return
        if commit.revision in self._own[table_id]:
            self._own[table_id].remove(commit.revision)
        else:
            self._hear(table_id, self._news(commit, connected))

    def _look_soon(self, table_id: str) -> None:
        if table_id not in self._to_look_at:
            self._to_look_at.add(table_id)
            gevent.spawn_later(_GATHER_SECONDS, self._look, table_id)

    def _look(self, table_id: str) -> None:
        """Reads who is connected, once for all of the table's readers."""
        self._to_look_at.remove(table_id)
        try:
            page = self._store.read(table_id, after=None, limit=1)
        except Refusal:
            self._hear(table_id, None)
        else:
            self._hear(table_id, News(page.snapshot.revision, page))

    def _news(self, commit: Announcement, connected: bytes) -> News | None:
        """The announced commit, or None if it has a newer format or a game that this server lacks."""
        if commit.format > FORMAT:
            return None
        try:
            snapshot = Snapshot.decode(commit.format, commit.revision, commit.record)
        except MissingGame:
            return None
        snapshot.connected = seats_in(connected)
        self._store.cache.refresh(snapshot)
        first_seq = snapshot.table.version - len(commit.entries) + 1
        return News(commit.previous, Page(snapshot, first_seq, unpacked(commit.entries, first_seq)))
