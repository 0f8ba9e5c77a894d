"""Limits how many bytes an address or an app may store in a minute.

A move must stay one call to Redis. So each worker counts for itself, and adds its count to the shared one
only when it reaches a hundredth of the budget. An ordinary table never stores that much.
"""

import hashlib
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import inf

import gevent
from msgspec import Struct

from croupier.config.apps import App
from croupier.config.settings import Config
from croupier.errors import Unavailable, rate_limited
from croupier.referee.tokens import CLOCK, Requester
from croupier.store.records import Snapshot
from croupier.store.store import Store

_SECONDS, _REPORTS = 60, 100


class Payer(Struct, frozen=True):
    name: str
    most: int  # bytes
    whose: str  # how a refusal names the payer


@dataclass(slots=True)
class _Account:
    ends_at: float
    spent: int = 0  # on all workers, as far as is known
    unreported: int = 0


class Budgets:
    def __init__(self, store: Store, config: Config) -> None:
        self._store, self._config = store, config
        self._apps = {app.name: app for app in config.apps}
        self._accounts: dict[str, _Account] = {}
        self._over_until: dict[str, float] = {}
        self._sweep_at = 0.0

    def payer(self, requester: Requester, before: Snapshot | None) -> Payer | None:
        """Whose budget a change is charged to. Usually that is its sender's.

        Whoever opened the table pays for the clock's moves, and for those of a player who is over budget. If
        the opener is over budget too, timeouts stop as well, so nobody is timed out while they cannot move.
        """
        if not self._config.rate_limits:
            return None
        app = requester.credential if isinstance(requester.credential, App) else None
        own = self._payer(app, digest_of(requester.address))
        is_stranded = requester.is_move and before and before.table.playing and self._seconds_over(own) > 0
        if before and (is_stranded or requester.holder == CLOCK):
            return self._payer(self._apps.get(before.record.app or ""), before.record.opened_by)
        return own

    def check(self, requester: Requester, before: Snapshot | None) -> None:
        """Refuses a change whose payer is over budget. The clock waits longer, so that players can move
        first."""
        payer = self.payer(requester, before)
        seconds = self._seconds_over(payer) + (self._config.timers.grace if requester.holder == CLOCK else 0)
        if payer and seconds > 0:
            raise rate_limited(f"bytes stored for {payer.whose}", round(1000 * seconds))

    def _payer(self, app: App | None, address_digest: str | None) -> Payer | None:
        if app:
            return Payer(f"app {app.name}", 1000 * app.stored_kb_per_minute, "this app")
        most = 1000 * self._config.stored_kb_per_minute
        return Payer(address_digest, most, "this address") if address_digest else None

    def _seconds_over(self, payer: Payer | None) -> float:
        """How much longer the payer stays over budget. It is negative once that time has passed."""
        return self._over_until.get(payer.name if payer else "", -inf) - time.monotonic()

    def charge(self, payer: Payer | None, size: int) -> None:
        if not payer:
            return
        account = self._account(payer.name)
        account.spent += size
        account.unreported += size
        self._judge(payer, account)
        if account.unreported * _REPORTS >= payer.most:
            gevent.spawn(self._report, payer, account, account.unreported)
            account.unreported = 0

    def _account(self, name: str) -> _Account:
        now = time.monotonic()
        if now >= self._sweep_at:
            self._accounts = {name: it for name, it in self._accounts.items() if it.ends_at > now}
            self._over_until = {
                name: at for name, at in self._over_until.items() if at + self._config.timers.grace > now
            }
            self._sweep_at = now + _SECONDS
        if name not in self._accounts or self._accounts[name].ends_at <= now:
            self._accounts[name] = _Account(now + _SECONDS)
        return self._accounts[name]

    def _report(self, payer: Payer, account: _Account, size: int) -> None:
        with suppress(Unavailable):
            before, left_ms = self._store.count("stored-bytes", payer.name, add=size)
            account.spent = max(account.spent, before + size + account.unreported)
            account.ends_at = time.monotonic() + left_ms / 1000
            self._judge(payer, account)

    def _judge(self, payer: Payer, account: _Account) -> None:
        if account.spent >= payer.most:
            self._over_until[payer.name] = account.ends_at


@lru_cache(maxsize=1024)
def digest_of(address: str | None) -> str | None:
    return address and hashlib.sha256(address.encode()).hexdigest()[:16]
