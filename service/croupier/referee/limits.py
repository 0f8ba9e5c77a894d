"""Limits on how much an address, an app or a token may do in a minute. They are counted in Redis."""

from typing import NamedTuple

from msgspec.structs import replace

from croupier.config.apps import App
from croupier.config.settings import Config
from croupier.errors import rate_limited
from croupier.referee.tokens import JOINERS
from croupier.store.records import Record
from croupier.store.store import Store

Source = str | App  # an address, or an app wherever it calls from


class Limit(NamedTuple):
    kind: str  # part of its Redis key
    counts: str  # how a refusal names what is counted
    setting: str  # the server's setting, and an app's if apps have one of that name


NEW_TABLES = Limit("new-tables", "new tables", "tables_per_minute")
WRONG_CODES = Limit("wrong-join-codes", "wrong join codes", "wrong_codes_per_minute")
JOINS = Limit("joins", "joins", "joins_per_minute")
QR_CODES = Limit("qr-codes", "QR codes", "tables_per_minute")
PICTURES = Limit("pictures", "pictures", "pictures_per_minute")


class Limits:
    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._config = store, config

    def check(self, limit: Limit, source: Source, *, add: bool) -> None:
        if isinstance(source, App):
            most, name, whose = getattr(source, limit.setting, None), f"app {source.name}", "from this app"
        else:
            most, name, whose = getattr(self._config, limit.setting), source, "from this address"
        if self._config.rate_limits and most:
            count, remaining = self._store.count(limit.kind, name, add=int(add))
            if count >= most:
                raise rate_limited(f"{limit.counts} {whose}", remaining)

    def with_change(self, record: Record, holder: str, now: int) -> Record:
        """Counts a change against its token, or refuses it. One token's flood therefore slows nobody else.

        The counts are stored in the table's record, so they are exact across servers and cost no extra call.
        """
        if now >= record.minute_ends_at:
            return replace(record, minute_ends_at=now + 60_000, changes_this_minute={holder: 1})
        made = record.changes_this_minute.get(holder, 0)
        if self._config.rate_limits and made >= self._config.changes_per_minute:
            who = "joins at this table" if holder == JOINERS else "changes with this token"
            raise rate_limited(who, record.minute_ends_at - now)
        return replace(record, changes_this_minute=record.changes_this_minute | {holder: made + 1})
