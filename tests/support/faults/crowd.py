"""Careful clients that play many tables at once, and write down what they were told.

Each table has two callers who race for its moves, and a spectator. A request is sent with one key, to one
server after another, until it gets an answer that is not a 503. Each try of a move goes by HTTP or by
socket, at random, and a spectator who is cut off comes back by the other way.
"""

import itertools
import json
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from random import Random, random

import httpx
from websockets.exceptions import WebSocketException

from tests.support.engine.chance import random_action, random_body
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.kings_cup import KINGS
from tests.support.engine.story import DEALER, DRINKING, STUD
from tests.support.servers import eventually
from tests.support.sockets import connected

UNLIMITED = {"rate_limits": "off"}
# After a fault, a deadline that a clock had claimed waits for the claim to expire, while the crowd plays on.
QUICK_TO_RECOVER = UNLIMITED | {"test_timers": "clock_claim=1"}
_PATIENCE_SECONDS = 90
_SHARE_BY_SOCKET = 0.3
_CUT_OFF = (httpx.TransportError, OSError, WebSocketException)
# The last is for a `start`, when the rival has meanwhile played a hand that left one player with chips.
_LOST_RACES = {"action_not_available", "not_your_turn", "illegal_move", "not_enough_players"}
_KINDS = [
    (DEALER, False),
    (DRINKING, False),
    (STUD, False),
    (STUD, True),
    (KINGS, False),
    (HOLDEM, False),
    (DRINKING, True),
    (DEALER, True),
    (KINGS, True),
    (HOLDEM, True),
]
_RULES = {KINGS: {"race_seconds": 1}}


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

    uses_sockets = True

    def __init__(self, *urls, tables=6, events=150):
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

    def send(self, method, path, body=None, token=None, key=None, by_socket=None):
        """`by_socket` tries the same request on a socket, given a server's URL."""
        headers = {"Idempotency-Key": key or str(uuid.uuid4())}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        urls = itertools.cycle(Random().sample(self.urls, len(self.urls)))
        give_up_at = time.monotonic() + _PATIENCE_SECONDS
        for attempt in itertools.count():
            sent_at = time.time()
            with suppress(*_CUT_OFF):
                if by_socket and random() < _SHARE_BY_SOCKET:
                    if reply := by_socket(next(urls)):
                        return reply
                else:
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

    def _by_socket(self, account, after, action, body, key, url):
        """What HTTP would have answered, with the events as the socket was sent them. None for a 503."""
        updates = []
        with connected(url, account.path) as socket:
            socket.send(json.dumps({"token": account.host_token, "after": after}))
            socket.send(json.dumps({"id": "move", "action": action, "key": key, "body": body}))
            while (message := json.loads(socket.recv(20)))["type"] not in ("reply", "problem"):
                updates += [message["update"]] if "update" in message else []
        if problem := message.get("problem"):
            return None if problem["status"] == 503 else problem
        self._count("moves acknowledged by socket")
        # Only a replay tells which events were this move's. If it finds none, the audit will object.
        replay = self.send("POST", f"{account.path}/{action}", body, account.host_token, key)
        own = {event["seq"] for event in replay.get("events", ())}
        events = [event for update in updates for event in update["events"] if event["seq"] in own]
        return {"events": events or updates[-1]["events"], "table": updates[-1]["table"]}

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
        body = {"game": game, "players": players, "settings": settings, "rules": {game: _RULES.get(game, {})}}
        created = self.send("POST", "/v1/tables", body)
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
                reply = self._move(account, action["action"], random_body(rng, action), before)
                table = reply.get("table") or self.send("GET", account.path, token=account.host_token)
                if reply.get("code") == "not_enough_players":
                    assert table["version"] != before, f"a start was offered and refused: {reply}"
            elif table["status"] == "playing":
                time.sleep(0.05)
                table = self.send("GET", account.path, token=account.host_token)
            else:
                return  # too few have chips left
            self._moves_at[place] += table["version"] > before

    def _move(self, account, action, body, after=0):
        """`after` is a version from before the move."""
        key = str(uuid.uuid4())
        by_socket = partial(self._by_socket, account, after, action, body, key) if self.uses_sockets else None
        reply = self.send("POST", f"{account.path}/{action}", body, account.host_token, key, by_socket)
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
        ways = [self._on_stream, self._on_socket] if self.uses_sockets else [self._on_stream]
        ways = itertools.cycle(Random().sample(ways, len(ways)))
        while account.last_version is None or after < account.last_version:
            with suppress(*_CUT_OFF), closing(next(ways)(next(urls), account, after)) as updates:
                for update in updates:
                    if update:
                        account.streamed += update["events"]
                        after = update["next_after"]
                    if account.last_version is not None and after >= account.last_version:
                        return
            self._count("streams resumed")
            time.sleep(0.05)

    def _on_stream(self, url, account, after):
        """Updates, with None for whatever else comes."""
        resume = {"Last-Event-ID": str(after)}
        with self._http.stream("GET", f"{url}{account.path}/stream", headers=resume) as stream:
            for line in stream.iter_lines():
                yield json.loads(line[6:]) if line.startswith("data: ") else None

    def _on_socket(self, url, account, after):
        with connected(url, account.path) as socket:
            socket.send(json.dumps({"after": after}))
            while True:
                yield json.loads(socket.recv(20)).get("update")
