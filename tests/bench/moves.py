"""CPU, rate and latency of moves, with every side measured in turn on each repeat."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.bench.figures import bar_chart, print_table, spread
from tests.support.servers import ROOT, RedisServer, Server, eventually, free_port, listens, replica_of

PEER = Path(__file__).with_name("peer")
EVENTS_A_ROUND = 240
PICTURES_AT_ONCE = 4

SOCKETS, STREAMS, NO_STREAMS = (f"Croupier, {how}" for how in ("sockets", "streams", "no streams"))
THEIRS, IN_MEMORY, BARE = "boardgame.io on Redis", "boardgame.io in memory", "Bare Flask, two Redis calls"
TWO_WORKERS, MORE_TABLES, LONGER_LOGS = (
    f"{STREAMS}, {how}" for how in ("two workers", "10× the tables", "10× the log")
)
SOCKETS_ON_TWO = f"{SOCKETS}, two workers"
WITH_REPLICA, NOT_WAITING = (f"{SOCKETS}, a replica{how}" for how in ("", " not waited for"))
HEARTS, LAYOUT, PICTURES = (f"{SOCKETS}, {how}" for how in ("Hearts", "the layout", "a picture a move"))
RATIOS = [
    (SOCKETS, THEIRS, "at most 0.75"),
    (STREAMS, THEIRS, "at most 1.15"),
    (SOCKETS_ON_TWO, THEIRS, ""),
    (SOCKETS, IN_MEMORY, ""),
    (WITH_REPLICA, NOT_WAITING, ""),
    (NO_STREAMS, BARE, "at most 2"),
    (MORE_TABLES, STREAMS, "within 15%"),
    (LONGER_LOGS, STREAMS, "within 15%"),
    (HEARTS, SOCKETS, ""),
    (LAYOUT, SOCKETS, ""),
    (PICTURES, SOCKETS, ""),
]


class Side(NamedTuple):
    backend: str
    port: int
    pids: list[int]
    tables: int
    flags: tuple[str, ...] = ()  # more for the driver


@contextmanager
def listening(command, **variables):
    port = free_port()

    words = [str(word).replace("PORT", str(port)) for word in command]
    process = subprocess.Popen(words, cwd=ROOT, env=os.environ | variables, stdout=subprocess.DEVNULL)
    try:
        eventually(lambda: listens(port), seconds=60)
        yield port, process.pid
    finally:
        process.terminate()
        process.wait()


def start_sides(stack, folder, tables, brief):
    """Each server has a Redis to itself, so that none is charged for another's."""

    def redis(name):
        return stack.enter_context(RedisServer(folder / name))

    def croupier(name, replica=False, **settings):
        stores = [store := redis(f"{name}'s redis")]
        if replica:
            stores.append(stack.enter_context(replica_of(store)))
        server = stack.enter_context(
            Server(folder / name, redis_url=store.url, rate_limits="off", **settings)
        )
        return Side("croupier", server.port, [it.process.pid for it in (server, *stores)], tables)

    def other(backend, command, store=None):
        port, pid = stack.enter_context(listening(command, REDIS_URL=store.url if store else ""))
        return Side(backend, port, [pid, *([store.process.pid] if store else [])], tables)

    peer, peers_redis = ["node", PEER / "server.js", "--port", "PORT", "--storage"], redis("peer")
    ours = croupier("one")
    sides = {
        SOCKETS: ours._replace(backend="croupier-sockets"),
        THEIRS: other("boardgameio", [*peer, peers_redis.url], peers_redis),
        STREAMS: ours,
    }
    if brief:
        return sides
    two_workers = croupier("two", workers=2)
    gunicorn = [
        sys.executable,
        "-m",
        "gunicorn",
        "--worker-class=gevent",
        "--no-control-socket",
        "--log-level=error",
    ]
    return sides | {
        IN_MEMORY: other("boardgameio", [*peer, "memory"]),
        NO_STREAMS: ours._replace(backend="croupier-no-streams"),
        BARE: other("bare", [*gunicorn, "--bind=127.0.0.1:PORT", "tests.bench.bare:app"], redis("bare")),
        SOCKETS_ON_TWO: two_workers._replace(backend="croupier-sockets"),
        TWO_WORKERS: two_workers,
        WITH_REPLICA: croupier("waiting", replica=True)._replace(backend="croupier-sockets"),
        NOT_WAITING: croupier("hasty", replica=True, wait_replicas=0)._replace(backend="croupier-sockets"),
        MORE_TABLES: ours._replace(tables=10 * tables),
        LONGER_LOGS: ours._replace(flags=(f"--history={10 * EVENTS_A_ROUND}",)),
        HEARTS: sides[SOCKETS]._replace(flags=("--game=hearts",)),
        LAYOUT: sides[SOCKETS]._replace(flags=("--layout",)),
        PICTURES: sides[SOCKETS]._replace(flags=("--pictures",), tables=min(tables, PICTURES_AT_ONCE)),
    }


def drive(side, seconds):
    flags = {
        "port": side.port,
        "pids": ",".join(map(str, side.pids)),
        "tables": side.tables,
    }
    flags |= {"warm-up": seconds / 5, "seconds": seconds}
    command = [
        "node",
        PEER / "driver.js",
        side.backend,
        *(f"--{name}={value}" for name, value in flags.items()),
        *side.flags,
    ]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def run(options, folder):
    tables, seconds = (2, 1) if options.smoke else (32, 10)
    with ExitStack() as stack:
        sides = start_sides(stack, folder, tables, options.brief)
        runs = {name: [] for name in sides}
        for _ in range(options.repeats):
            for name, side in sides.items():
                runs[name].append(drive(side, seconds))

    def column(name, measure):
        return [result[measure] for result in runs[name]]

    measures = {
        "cpu_us_per_move": "CPU µs a move",
        "moves_per_second": "Moves a second",
        "p50_ms": "p50 ms",
        "p99_ms": "p99 ms",
        "bytes_per_reader": "Bytes to each reader",
    }
    print_table(
        "Moves",
        ["Side", *measures.values()],
        [
            [name, *(spread(column(name, m)) if any(column(name, m)) else "" for m in measures)]
            for name in runs
        ],
    )
    cpu = {name: column(name, "cpu_us_per_move") for name in runs}
    ratios = [
        [
            f"{top} ÷ {bottom}",
            spread([a / max(b, 1) for a, b in zip(cpu[top], cpu[bottom], strict=True)], 2),
            target,
        ]
        for top, bottom, target in RATIOS
        if top in cpu and bottom in cpu
    ]
    print_table("CPU ratios, repeat by repeat", ["Ratio", "Measured", "Target"], ratios)
    if options.chart:
        bars = [
            (name, median(cpu[name]), name.startswith("Croupier"))
            for name in (SOCKETS, STREAMS, THEIRS, IN_MEMORY, NO_STREAMS, BARE)
            if name in cpu
        ]
        options.chart.write_text(bar_chart("CPU µs a move, server and Redis together (less is better)", bars))
