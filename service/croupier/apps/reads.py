"""Reads an app's indexes and its feed."""

from collections.abc import Mapping
from typing import NamedTuple
from zlib import crc32

from croupier.config.settings import Config
from croupier.errors import Unavailable
from croupier.redis import keys
from croupier.redis.link import Link
from croupier.store.indexes import Index, table_id_of
from croupier.store.scripts import store_script

_INDEX_PAGE, _PRUNE, _FEED_PAGE = (
    store_script(__package__, name) for name in ("index_page", "index_prune", "feed_page")
)


class Note(NamedTuple):
    """An entry in the feed. It only points at a commit's events, which are read from the table's log."""

    table_id: str
    first_seq: int  # 0 for a deletion
    last_seq: int
    at: int
    check: int


class Notes(NamedTuple):
    total: int  # how many notes the shard has ever had
    unread: list[Note] | None  # None if some expired before they were read
    last_check: int | None  # of the note before `unread`, or else of the latest; None if that has expired


class AppReads:
    def __init__(self, link: Link, replicated_link: Link, config: Config) -> None:
        self._link, self._replicated_link, self._feed_ms = link, replicated_link, 1000 * config.feed_seconds

    def newest(self, app: str, index: Index, before: str | None, most: int) -> list[str]:
        """The index's newest members across all shards, from before the given member."""
        start = f"({before}" if before else "+"
        pages = self._link.across(
            _INDEX_PAGE,
            lambda shard: {"index": keys.index(shard, app, index)},
            start=start,
            most=most,
            order="newest",
        )
        return sorted((member.decode() for page in _whole(pages) for member in page), reverse=True)[:most]

    def oldest(self, app: str, index: Index, shard: str, most: int) -> list[str]:
        (page,) = self._replicated_link.run(
            _INDEX_PAGE, index=[keys.index(shard, app, index)], start="-", most=most, order="oldest"
        )
        return [member.decode() for member in page]

    def prune(self, app: str, index: Index, member: str) -> None:
        self._link.run(
            _PRUNE, index=keys.index(keys.shard_of(table_id_of(member)), app, index), member=member
        )

    def notes(self, app: str, read: Mapping[str, int], most: int) -> dict[str, Notes]:
        """Each shard's next notes, after the number already `read`.

        A shard that cannot be reached is left out, if the cursor has a position to come back to. The read
        waits for replicas, so that a failover cannot give these notes' numbers to others.
        """
        pages = self._replicated_link.across(
            _FEED_PAGE,
            lambda shard: {**keys.of_app(shard, app, "feed", "feed_count"), "read": read.get(shard, "")},
            feed_ms=self._feed_ms,
            most=most,
        )
        reached = {shard: page for shard, page in pages.items() if not isinstance(page, Unavailable)}
        if not (read and reached):
            _whole(pages)
        return {
            shard: Notes(total, None if notes is None else list(map(_note, notes)), last and crc32(last))
            for shard, (total, notes, last) in reached.items()
        }


def _note(stored: bytes) -> Note:
    table_id, first_seq, last_seq, at = stored.decode().split()
    return Note(table_id, int(first_seq), int(last_seq), int(at), crc32(stored))


def _whole(pages: Mapping[str, list[bytes] | Unavailable]) -> list[list[bytes]]:
    whole = []
    for page in pages.values():
        if isinstance(page, Unavailable):
            raise page
        whole.append(page)
    return whole
