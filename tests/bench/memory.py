"""A worker's memory for each stream, and Redis's for each finished round."""

import resource
import subprocess
import uuid
from contextlib import ExitStack
from random import Random

import redis

from croupier_engine.games import GAMES
from tests.bench.figures import print_table, spread
from tests.support.api import Api, Party, ok
from tests.support.chance import random_action, random_body
from tests.support.raw import raw_stream, read_until
from tests.support.servers import Server

NAMES = ["Ann", "Bo", "Cy", "Di"]


def resident_kb(pid):
    return int(subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], capture_output=True, check=True).stdout)


def kb_a_stream(folder, tables):
    with Server(folder, rate_limits="off") as server, ExitStack() as opened:
        api, (worker,) = Api(server.url), server.workers
        parties = [api.table(" ".join(NAMES)).start() for _ in range(tables)]
        before, streams = resident_kb(worker), {}
        for party in parties:
            streams[party] = [opened.enter_context(raw_stream(server, party, name)) for name in NAMES]
            for stream in streams[party]:
                read_until(stream, b"\n\n")
        for party in parties:
            version = party.act("Bo", "guess", guess="7")["next_after"]
            for stream in streams[party]:
                read_until(stream, b"id: %d\n" % version)
        return (resident_kb(worker) - before) * 1.024 / (tables * len(NAMES))


def kb_a_round(api, store, game, rng):
    """Every request has a key and comes from its own seat, and no deal is automatic."""
    store.flushall()
    body = {"game": game, "players": [{"name": name} for name in NAMES]}
    party = Party(api, ok(api.post("/v1/tables", body, key=str(uuid.uuid4()))))
    while (table := party.view("Host"))["status"] != "finished":
        action = random_action(rng, table["actions"], folds=0)
        who = NAMES[action["seat"]] if "seat" in action else "Host"
        party.act(who, action["action"], key=str(uuid.uuid4()), **random_body(rng, action))
    return sum(store.memory_usage(key, samples=0) for key in store.scan_iter()) / 1000


def run(options, folder):
    tables, rounds = (10, 1) if options.smoke else (1250, 20)
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    streams = [kb_a_stream(folder / str(repeat), tables) for repeat in range(min(options.repeats, 3))]
    rows = [[f"A worker's, for each of {len(NAMES) * tables:,} streams", spread(streams, 1), "at most 30"]]
    with Server(folder, rate_limits="off") as server:
        api, store = Api(server.url), redis.Redis.from_url(server.redis_url)
        for game in GAMES.values():
            sizes = [kb_a_round(api, store, game.id, Random(seed)) for seed in range(rounds)]
            rows.append([f"Redis's, for a finished round of {game.title}", spread(sizes, 1), "at most 40"])
    print_table("Memory", ["Whose", "KB", "Target"], rows)
