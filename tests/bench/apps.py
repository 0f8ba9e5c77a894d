"""What an app costs: the CPU of a move, how soon its feed and webhooks tell of one, and its memory."""

import http.client
import itertools
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from random import Random
from statistics import quantiles

from tests.bench.figures import print_table, spread
from tests.support.apps import declared, keys_of, unique
from tests.support.engine.chance import random_action, random_body
from tests.support.engine.story import DEALER
from tests.support.receiver import Receiver
from tests.support.servers import RedisServer, Server, eventually

CALLERS, SLICES = 8, 4  # each repeat is in slices, so that a busy moment falls on all sides alike
PLAIN, UNREAD, FED, HOOKED = "A plain table", "An app's, feed unread", "An app's, feed read", "With webhooks"


class Client:
    def __init__(self, port):
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)

    def send(self, method, path, token, body=None):
        headers = {"Idempotency-Key": unique()} | ({"Authorization": f"Bearer {token}"} if token else {})
        self._connection.request(method, path, body and json.dumps(body).encode(), headers)
        reply = self._connection.getresponse()
        answer = json.load(reply)
        assert reply.status < 300, answer
        return answer


class Side:
    """Tables at which the host plays every seat, one move at each in turn."""

    def __init__(self, port, app, tables):
        self.port, self.key = port, app and keys_of(app)[0]
        self.events, self.delays, self._told, self._lock = 0, [], 0, threading.Lock()
        self._turns = list(self._by_each_caller(lambda client, _: self._open(client, tables // CALLERS)))

    def _by_each_caller(self, work):
        with ThreadPoolExecutor(CALLERS) as threads:
            return threads.map(lambda number: work(Client(self.port), number), range(CALLERS))

    def _open(self, client, count):
        tables = []
        for _ in range(count):
            players = [{"name": name, "external_id": unique()} for name in ("Ann", "Bo", "Cy", "Di")]
            body = {"game": DEALER, "players": players, "external_id": unique()}
            created = client.send("POST", "/v1/tables", self.key, body)
            tables.append({"token": self.key or created["host_token"], "view": created["table"]})
            self._count(created["table"]["version"])
            self._move(client, tables[-1], Random(0))
        return itertools.cycle(tables)

    def _move(self, client, table, rng):
        action = random_action(rng, table["view"]["actions"])
        path = f"/v1/tables/{table['view']['id']}/{action['action']}"
        reply = client.send("POST", path, table["token"], random_body(rng, action))
        table["view"] = reply["table"]
        self._count(len(reply["events"]))

    def _count(self, events):
        with self._lock:
            self.events += events

    def play(self, moves, seed):
        def own_share(client, number):
            rng = Random(seed * CALLERS + number)
            for table in itertools.islice(self._turns[number], moves // CALLERS):
                self._move(client, table, rng)

        list(self._by_each_caller(own_share))

    def hear(self, change):
        events = change["update"]["events"]
        self.delays.append(1000 * (time.time() - datetime.fromisoformat(events[0]["at"]).timestamp()))
        with self._lock:
            self._told += len(events)

    def wait_to_be_told(self, since):
        eventually(lambda: self._told >= self.events - since, 120, "every event to be delivered")


@contextmanager
def following(side):
    """Reads the feed from now, until it has had every event."""
    client, done = Client(side.port), threading.Event()
    cursor = client.send("GET", "/v1/feed", side.key)["next_cursor"]

    def follow(cursor):
        while not done.is_set():
            page = client.send("GET", f"/v1/feed?cursor={cursor}&wait=0.2", side.key)
            cursor = page["next_cursor"]
            for change in page["changes"]:
                side.hear(change)

    with ThreadPoolExecutor(1) as thread:
        reader = thread.submit(follow, cursor)
        try:
            yield
        finally:
            done.set()
        reader.result()


class Listener(Receiver):
    """Tells a side of each webhook, and keeps none."""

    def __init__(self):
        super().__init__()
        self.side = None

    def answer(self, hook):
        if self.side:
            self.side.hear(hook.body["data"])
        return 204


def cpu_us(pids):
    tasks = (task for pid in pids for task in Path(f"/proc/{pid}/task").iterdir())
    return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1000


def run(options, folder):
    tables, moves = (CALLERS, 2 * CALLERS) if options.smoke else (2000, 400)
    with (
        Listener() as listener,
        RedisServer(folder / "redis", appendonly="yes") as redis,
        Server(
            folder,
            redis_url=redis.url,
            rate_limits="off",
            **declared("unread") | declared("fed") | declared("hooked", listener),
        ) as server,
    ):
        sides, sizes = {}, {}
        Side(server.port, "unread", CALLERS)  # so that Redis has loaded its scripts
        for name, app in {PLAIN: None, UNREAD: "unread", FED: "fed", HOOKED: "hooked"}.items():
            before = redis.client.info("memory")["used_memory"]
            sides[name] = Side(server.port, app, tables)
            sizes[name] = (redis.client.info("memory")["used_memory"] - before) / tables
        eventually(lambda: not redis.client.keys("*:backlog"), 120)
        listener.side, unheard = sides[HOOKED], {name: side.events for name, side in sides.items()}

        pids, cpu = [*server.workers, redis.process.pid], {name: [0.0] * options.repeats for name in sides}
        for turn in range(options.repeats * SLICES):
            # What webhooks leave to do falls on whichever side is next, so that is each of two in turn.
            for name in (*((PLAIN, UNREAD) if turn % 2 else (UNREAD, PLAIN)), FED, HOOKED):
                with following(sides[name]) if name == FED else nullcontext():
                    before = cpu_us(pids)
                    sides[name].play(moves, turn)
                    if name in (FED, HOOKED):
                        sides[name].wait_to_be_told(unheard[name])
                    cpu[name][turn // SLICES] += (cpu_us(pids) - before) / (moves * SLICES)

        feeds = redis.client.keys("*:app:unread:feed")
        note = sum(redis.client.memory_usage(it, samples=0) for it in feeds) / sum(
            map(redis.client.llen, feeds)
        )

    def row(name):
        ratios = [own / plain for own, plain in zip(cpu[name], cpu[PLAIN], strict=True)]
        cuts = quantiles(sides[name].delays, n=100) if sides[name].delays else None
        delays = [f"{cuts[49]:.0f}", f"{cuts[98]:.0f}"] if cuts else ["", ""]
        return [name, spread(cpu[name]), spread(ratios, 2), "at most 1.15" * (name == UNREAD), *delays]

    header = ["Side", "CPU µs a move", "÷ plain", "Target", "p50 ms until told", "p99 ms"]
    print_table(f"Apps, with {tables:,} live tables a side", header, map(row, sides))
    memory = [
        ["A change in the feed", f"{note:,.0f}"],
        ["The indexes of a table of four, all with an external_id", f"{sizes[UNREAD] - sizes[PLAIN]:,.0f}"],
    ]
    print_table("An app's memory in Redis", ["What", "Bytes"], memory)
