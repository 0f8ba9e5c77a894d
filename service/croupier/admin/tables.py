"""`croupier tables list`, `show` and `close`."""

import argparse
import io
import logging
import signal
import sys
from contextlib import suppress
from typing import NamedTuple

from gevent.pool import Pool
from redis import exceptions

from croupier.admin import scanning
from croupier.admin.connecting import connect
from croupier.admin.printing import escaped, print_columns
from croupier.config.settings import Config
from croupier.config.variables import CannotStart
from croupier.errors import Corrupt, Unavailable
from croupier.health.readiness import Readiness
from croupier.health.startup import errors_in_one_line
from croupier.redis.link import Link
from croupier.redis.outages import Outages
from croupier.redis.replicated_link import ReplicatedLink
from croupier.redis.topology import Topology
from croupier.store.app_writes import AppWrites
from croupier.store.records import DeletionInfo, Snapshot
from croupier.store.store import NotPlayedHere, Store
from croupier_engine.refusal import Refusal
from croupier_engine.table.views.table_view import as_time

_EVENTS_SHOWN, _READ_AT_ONCE = 20, 50
_LISTED = ("id", "code", "game", "status", "players", "changed", "app", "external_id")


class _Found(NamedTuple):
    id: str
    deletion_info: DeletionInfo | None
    snapshot: Snapshot | None  # None if it is corrupt


def run(config: Config, arguments: argparse.Namespace) -> None:
    logging.disable()  # what a server would log is said here in one line
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with connect(config) as topology:
        tables = _Tables(topology, config)
        try:
            if arguments.verb == "list":
                tables.list(arguments.app)
            else:
                (tables.show if arguments.verb == "show" else tables.close)(arguments.table)
        except Unavailable as fault:
            raise CannotStart(fault.detail.partition(". ")[0].rstrip(".") + ".") from None
        except Refusal:
            raise CannotStart(f"No table has the id or join code {escaped(arguments.table)}.") from None
        except BrokenPipeError:  # as under `| head`
            sys.stdout = io.StringIO()
            sys.exit(128 + signal.SIGPIPE)


class _Tables:
    def __init__(self, topology: Topology, config: Config) -> None:
        link = Link(topology, config, Outages())
        replicated, app_writes = ReplicatedLink(link, config), AppWrites(topology, config, is_server=False)
        self._store = Store(link, replicated, Readiness(replicated), app_writes)
        self._topology = topology

    def list(self, app: str | None) -> None:
        with errors_in_one_line(self._topology):
            try:
                ids = scanning.table_ids(self._topology)
            except exceptions.NoPermissionError:
                raise CannotStart("Listing tables needs a Redis user who has +scan.") from None
        rows = []
        for row in Pool(_READ_AT_ONCE).imap_unordered(self._row, ids):
            if isinstance(row, Unavailable):
                raise row
            if row and (not app or row["app"] == app.lower()):
                rows.append(row)
        rows.sort(key=lambda row: (str(row.get("created", "")), row["id"]), reverse=True)
        print_columns([[name.upper() for name in _LISTED], *([*map(row.get, _LISTED)] for row in rows)])

    def show(self, id_or_code: str) -> None:
        found = self._find(id_or_code)
        print_columns([(f"{name}:", fact) for name, fact in _facts(found).items() if fact is not None])
        if not found.snapshot:
            return
        table = found.snapshot.table
        seats = [
            (
                it.number,
                it.label,
                it.status,
                "yes" if it.bot else "no",
                it.drinks,
                it.chips,
                it.points,
                it.external_id,
            )
            for it in table.seats
        ]
        print()
        print_columns([("SEAT", "NAME", "STATUS", "BOT", "DRINKS", "CHIPS", "POINTS", "EXTERNAL_ID"), *seats])
        with suppress(NotPlayedHere, Corrupt):
            # The log is what any spectator may read.
            events = self._store.read(found.id, max(table.version - _EVENTS_SHOWN, 0), _EVENTS_SHOWN).events
            print()
            print_columns([("SEQ", "EVENT"), *((event["seq"], event["text"]) for event in events)])

    def close(self, id_or_code: str) -> None:
        found = self._find(id_or_code)
        self._store.delete(*found)
        print(f"Closed {found.id}.")

    def _find(self, id_or_code: str) -> _Found:
        text = id_or_code.strip()
        is_code = len(text) == 6 and text.isascii()
        return self._load((self._store.find_by_code(text.upper()) or "") if is_code else text.lower())

    def _load(self, table_id: str) -> _Found:
        try:
            snapshot = self._store.outline(table_id)
        except Corrupt:
            return _Found(table_id, self._store.read_corrupt(table_id)[0], None)
        return _Found(table_id, snapshot.deletion_info, snapshot)

    def _row(self, table_id: str) -> dict[str, object] | Unavailable | None:
        try:
            return _facts(self._load(table_id))
        except Unavailable as fault:
            return fault
        except Refusal:
            return None  # it has just gone


def _facts(found: _Found) -> dict[str, object]:
    deletion_info = found.deletion_info
    facts: dict[str, object] = {
        "id": found.id,
        "code": deletion_info and deletion_info.join_codes[-1],
        "app": deletion_info and deletion_info.app,
    }
    if not found.snapshot:
        return facts | {"status": "corrupt"}
    table, record = found.snapshot.table, found.snapshot.record
    return facts | {
        "game": table.game,
        "status": table.status,
        "round": table.rounds,
        "version": table.version,
        "players": len(table.present),
        "created": _time(record.created_at),
        "changed": _time(record.changed_at) if record.changed_at else None,
        "expires": _time(record.expires_at),
        "pool": record.pool,
        "external_id": table.external_id,
        "metadata": table.metadata,
    }


def _time(milliseconds: int) -> str:
    return as_time(milliseconds).isoformat(timespec="milliseconds").replace("+00:00", "Z")
