"""An app's feed: every change to any of its tables, from a cursor that has a position in each shard."""

import heapq
import time
from collections.abc import Mapping
from typing import Annotated, NamedTuple

from croupier.apps.changes import Change, change_of
from croupier.apps.feed_cursors import Position, Positions, cursor_for, positions_in
from croupier.apps.notifications import AppNotifications
from croupier.apps.reads import AppReads, Note, Notes
from croupier.config.apps import App
from croupier.following.readers import Readers, Viewer
from croupier.greenlets import side_by_side
from croupier.redis import keys
from croupier.store.store import Store
from croupier_engine.shapes import Shape

MOST_CHANGES, MOST_EVENTS = 100, 2000  # in a page
_NOTES_A_SHARD = 100
_UNHEARD_SECONDS = 1  # between looks, while this worker has no subscription
_SAFETY_SECONDS = 15


class FeedPage(Shape, frozen=True):
    """Changes to an app's tables."""

    changes: Annotated[list[Change], "In order within each table. Neighbouring ones may have been merged."]
    next_cursor: Annotated[str, "What to send as `cursor` to go on from here."]
    has_more: Annotated[bool, "Whether there are later changes to read at once."]
    reset: Annotated[
        bool, "Whether any event was missed, or some that you had are lost. If so, list your tables."
    ]


class _Span(NamedTuple):
    table_id: str
    after: int
    last: int  # 0 for a deletion


class Feeds:
    def __init__(
        self, store: Store, reads: AppReads, readers: Readers, news: Mapping[str, AppNotifications]
    ) -> None:
        self._store, self._reads, self._readers, self._news = store, reads, readers, news

    def poll(self, app: App, viewer: Viewer, cursor: str | None, seconds: float) -> FeedPage:
        page = self._page(app, cursor)
        if _is_news(page) or not seconds:
            return page
        reader, news, until = self._readers.admit(viewer), self._news[app.name], time.monotonic() + seconds

        def wake(shard: str | None) -> None:
            reader.woken.set()

        news.add(wake)
        try:
            while True:  # the first look finds whatever came before this worker was listening
                reader.woken.clear()
                page = self._page(app, page.next_cursor)
                remaining = until - time.monotonic()
                if _is_news(page) or reader.is_interrupted or remaining <= 0:
                    return page
                reader.woken.wait(min(remaining, _SAFETY_SECONDS if news.is_subscribed else _UNHEARD_SECONDS))
        finally:
            news.remove(wake)
            self._readers.release(reader)

    def _page(self, app: App, cursor: str | None) -> FeedPage:
        positions = positions_in(app, cursor) if cursor else {}
        found = self._reads.notes(
            app.name, {shard: it.read for shard, it in positions.items()}, _NOTES_A_SHARD
        )
        missed = any(_has_missed(positions.get(shard), notes) for shard, notes in found.items())
        positions |= {shard: _before(notes, positions.get(shard)) for shard, notes in found.items()}
        spans = _spans({shard: notes.unread or [] for shard, notes in found.items()}, positions)
        changes = list(side_by_side(self._change, spans))
        missed |= any(not change or (change.update and change.update.reset) for change in changes)
        has_more = any(positions[shard].read < notes.total for shard, notes in found.items())
        return FeedPage(list(filter(None, changes)), cursor_for(app, positions), has_more, reset=missed)

    def _change(self, span: _Span) -> Change | None:
        return change_of(self._store, *span) if span.last else Change(span.table_id, deleted=True)


def _is_news(page: FeedPage) -> bool:
    return bool(page.changes) or page.reset or page.has_more


def _has_missed(position: Position | None, notes: Notes) -> bool:
    """Whether notes expired unread, or a restore has reused the numbers of notes that were already read."""
    checks = {position and position.check, notes.last_check}
    return notes.unread is None or (None not in checks and len(checks) > 1)


def _before(notes: Notes, position: Position | None) -> Position:
    """The position just before the first note to be read."""
    if position is None or notes.unread is None:
        return Position(notes.total, notes.last_check or 0)
    return Position(position.read, notes.last_check or position.check or 0)


def _spans(unread: Mapping[str, list[Note]], positions: Positions) -> list[_Span]:
    """Takes the oldest notes that fit in a page, merged by table, and moves `positions` past them."""
    spans: list[_Span] = []
    latest: dict[str, int] = {}  # by table, its place in `spans`
    events = 0
    for note in heapq.merge(*unread.values(), key=lambda note: note.at):
        place = latest.get(note.table_id)
        merges = place is not None and spans[place].last == note.first_seq - 1
        if events >= MOST_EVENTS or (len(spans) == MOST_CHANGES and not merges):
            break
        if place is not None and merges:
            spans[place] = spans[place]._replace(last=note.last_seq)
        else:
            latest[note.table_id] = len(spans)
            spans.append(_Span(note.table_id, note.first_seq - 1, note.last_seq))
        events += note.last_seq - note.first_seq + 1
        shard = keys.shard_of(note.table_id)
        positions[shard] = Position(positions[shard].read + 1, note.check)
    return spans
