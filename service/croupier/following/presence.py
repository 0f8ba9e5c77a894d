"""Which seats follow their tables through this worker.

The worker holds a lease in Redis on each such seat, and a seat is connected while any worker's lease on it
lasts. So the seats of a worker that is killed go by themselves.
"""

import secrets
from collections import Counter

import gevent

from croupier.errors import Unavailable
from croupier.redis import keys
from croupier.redis.link import Link
from croupier.store.scripts import store_script

NOTICE = b"connected"  # on a table's channel, when a seat has come or gone
_LEASE = store_script(__package__, "lease")
_GRACE_SECONDS = 3  # in which a client may come back, to any server, without having been away
_SPARE_SECONDS = 5  # by which a lease outlasts two renewals
_RETRY_SECONDS = 1


class Presence:
    def __init__(self, link: Link, renewal_seconds: int) -> None:
        self._link, self._renewal_seconds = link, renewal_seconds
        self._worker = secrets.token_hex(6)
        self._lease_seconds = 2 * renewal_seconds + _SPARE_SECONDS
        self._readers: dict[str, Counter[int]] = {}  # by table, how many each seat has

    def arrive(self, table_id: str, seat: int) -> None:
        if table_id not in self._readers:
            self._readers[table_id] = Counter()
            gevent.spawn_later(self._renewal_seconds, self._renew, table_id)
        readers = self._readers[table_id]
        readers[seat] += 1
        if readers[seat] == 1:
            self._write(table_id)

    def leave(self, table_id: str, seat: int, *, is_stopping: bool) -> None:
        """A worker that is stopping will not see the grace out, so it has its leases end then instead."""
        if is_stopping:
            self._lease_seconds = _GRACE_SECONDS
            self._write(table_id)
        gevent.spawn_later(_GRACE_SECONDS, self._drop, table_id, seat)

    def _drop(self, table_id: str, seat: int) -> None:
        readers = self._readers[table_id]
        readers[seat] -= 1
        if not readers[seat]:
            del readers[seat]
            self._write(table_id)

    def _renew(self, table_id: str) -> None:
        if not self._readers[table_id]:
            del self._readers[table_id]
            return
        seconds = self._renewal_seconds if self._write(table_id) else _RETRY_SECONDS
        gevent.spawn_later(seconds, self._renew, table_id)

    def _write(self, table_id: str) -> bool:
        """Returns whether Redis answered. If not, the next renewal or the lease's end puts it right."""
        try:
            self._link.run(
                _LEASE,
                table=keys.table(table_id),
                worker=self._worker,
                seats=list(self._readers[table_id]),
                lease_ms=1000 * self._lease_seconds,
                channel=keys.channel(table_id),
                notice=NOTICE,
            )
        except Unavailable:
            return False
        return True
