"""Careful clients that play many tables at once, and write down what they were told.

Each table has two callers who race for its moves, and a spectator on its stream. A request is sent
with one key, to one replica after another, until it gets an answer that is not a 503.
"""

import itertools
import json
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from random import Random

import httpx

from tests.support.chance import random_action, random_body
from tests.support.servers import eventually
from tests.support.story import DEALER, DRINKING, STUD

UNLIMITED = {"rate_limits": "off"}
_PATIENCE_SECONDS = 90
_LOST_RACES = {"action_not_available", "not_your_turn", "illegal_move"}
_KINDS = [(DEALER, False), (DRINKING, False), (STUD, False), (STUD, True), (DRINKING, True), (DEALER, True)]


@dataclass
class Account:
    """What the clients know of one table. On a `clocked` one, bots make every move but the host's."""

    id: str
    host_token: str
    clocked: bool
    opened_at: int = 0  # the version once everyone was seated
    acknowledged: list = field(default_factory=list)  # the events of each reply
    streamed: list = field(default_factory=list)
    over: bool = False
    last_version: int | None = None

    @property
    def path(self):
        return f"/v1/tables/{self.id}"


class Crowd:
    """Plays from entering its `with` block until leaving it. A table is left after `events` events."""

    def __init__(self, *urls, tables=4, events=150):
        self.urls, self.accounts, self._counts = urls, [], Counter()
        self._tables, self._events = tables, events
        self._lock, self._leaving, self._moves_at = threading.Lock(), False, [0] * tables
        self._http = httpx.Client(
            timeout=20, trust_env=False, verify=False, limits=httpx.Limits(max_connections=None)
        )

    def __enter__(self):
        self._threads = ThreadPoolExecutor(self._tables)
        self._hosts = [self._threads.submit(self._host, place) for place in range(self._tables)]
        return self

    def __exit__(self, *error):
        self._leaving = True
        self._threads.shutdown(wait=False)
        if not error[0]:
            for host in self._hosts:
                host.result()

    @property
    def counts(self):
        with self._lock:
            return self._counts.copy()

    def plays_on(self, moves=3):
        """Waits until play has gone on at every table."""
        wanted = [made + moves for made in self._moves_at]

        def reached():
            for host in self._hosts:
                assert not host.done(), host.result()
            return all(made >= least for made, least in zip(self._moves_at, wanted, strict=True))

        eventually(reached, _PATIENCE_SECONDS, "play to go on at every table")

    def suffers(self, fault):
        """Causes `fault` until it has made a client retry, and then waits for play to go on."""
        self.plays_on()
        before = self.counts["retries"]
        for _ in range(10):
            fault()
            self.plays_on()
            if self.counts["retries"] > before:
                return
        raise AssertionError("no client noticed the fault")

    def send(self, method, path, body=None, token=None):
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        urls = itertools.cycle(Random().sample(self.urls, len(self.urls)))
        give_up_at = time.monotonic() + _PATIENCE_SECONDS
        for attempt in itertools.count():
            sent_at = time.time()
            with suppress(httpx.TransportError):
                response = self._http.request(method, next(urls) + path, json=body, headers=headers)
                if response.status_code != 503:
                    reply = response.json()
                    if attempt and method == "POST" and reply.get("events"):
                        made_at = datetime.fromisoformat(reply["events"][0]["at"]).timestamp()
                        self._count("retries of a move already made", made_at < sent_at - 0.002)
                    return reply
            self._count("retries")
            assert time.monotonic() < give_up_at, f"{method} {path} was never answered"
            time.sleep(0.05)
        raise AssertionError

    def _count(self, what, more=1):
        with self._lock:
            self._counts[what] += more

    def _host(self, place):
        rng = Random(place)
        with ThreadPoolExecutor(2) as others:
            while not self._leaving:
                account = self._open(*_KINDS[place % len(_KINDS)])
                spectator = others.submit(self._watch, account)
                rival = others.submit(self._play, account, place, Random(rng.random()))
                try:
                    self._play(account, place, rng)
                    account.over = True
                    rival.result()
                    self._close(account)
                finally:
                    account.over, account.last_version = True, account.last_version or 0
                spectator.result()

    def _open(self, game, clocked):
        players = [{"name": name, "bot": clocked} for name in ("Ann", "Bo", "Cy")]
        settings = {"pause_ms": 20} if clocked else {}
        created = self.send("POST", "/v1/tables", {"game": game, "players": players, "settings": settings})
        account = Account(created["table"]["id"], created["host_token"], clocked)
        seated = self.send("POST", f"{account.path}/seats", {"name": "Di", "bot": True}, account.host_token)
        assert seated["seat"] == 3, seated
        account.opened_at = seated["table"]["version"]
        self.accounts.append(account)
        return account

    def _play(self, account, place, rng):
        table = self.send("GET", account.path, token=account.host_token)
        while not (account.over or self._leaving) and table["version"] < self._events:
            before = table["version"]
            if table["actions"]:
                action = random_action(rng, table["actions"])
                reply = self._move(account, action["action"], random_body(rng, action))
                table = reply.get("table") or self.send("GET", account.path, token=account.host_token)
            elif table["status"] == "playing":
                time.sleep(0.05)
                table = self.send("GET", account.path, token=account.host_token)
            else:
                return  # too few have chips left
            self._moves_at[place] += table["version"] > before

    def _move(self, account, action, body):
        reply = self.send("POST", f"{account.path}/{action}", body, account.host_token)
        if "events" in reply:
            account.acknowledged.append(reply["events"])
            self._count("moves acknowledged")
        else:
            assert reply["code"] in _LOST_RACES, reply
            self._count("races lost")
        return reply

    def _close(self, account):
        """The spectator is told the last version before it comes, so that it stops without waiting."""
        self._move(account, "abandon", {})
        account.last_version = self.send("GET", account.path)["version"] + 1
        farewell = self.send("POST", f"{account.path}/seats", {"name": "Zed", "chips": 0}, account.host_token)
        assert farewell["seat"] == 4, farewell

    def _watch(self, account):
        after, urls = 0, itertools.cycle(Random().sample(self.urls, len(self.urls)))
        while account.last_version is None or after < account.last_version:
            resume = {"Last-Event-ID": str(after)}
            url = f"{next(urls)}{account.path}/stream"
            with suppress(httpx.TransportError), self._http.stream("GET", url, headers=resume) as stream:
                for line in stream.iter_lines():
                    if line.startswith("data: "):
                        update = json.loads(line[6:])
                        account.streamed += update["events"]
                        after = update["next_after"]
                    if account.last_version is not None and after >= account.last_version:
                        return
            self._count("streams resumed")
            time.sleep(0.05)
