"""A worker's memory for each stream or socket, and Redis's for each finished round."""

import resource
import uuid
from contextlib import ExitStack
from random import Random

import redis

from croupier_engine.games import GAMES
from tests.bench.figures import print_table, spread
from tests.support.api import Api, Party, ok
from tests.support.engine.chance import random_action, random_body
from tests.support.raw import raw_stream, read_until
from tests.support.servers import Server, resident_kb
from tests.support.sockets import RawSocket, text_frame

NAMES = ["Ann", "Bo", "Cy", "Di"]


def open_socket(server, party, name):
    return RawSocket(party, name).connection


def kb_a_reader(folder, tables, connect):
    with Server(folder, rate_limits="off") as server, ExitStack() as opened:
        api, (worker,) = Api(server.url), server.workers
        parties = [api.table(" ".join(NAMES)).start() for _ in range(tables)]
        before, readers = resident_kb(worker), {}
        for party in parties:
            readers[party] = [opened.enter_context(connect(server, party, name)) for name in NAMES]
            for reader in readers[party]:
                read_until(reader, b'"reset":false')
        for party in parties:
            if connect is open_socket:
                readers[party][1].sendall(text_frame({"id": "", "action": "guess", "body": {"guess": "7"}}))
            else:
                party.act("Bo", "guess", guess="7")
            for reader in readers[party]:
                read_until(reader, b'"guessed"')
        return (resident_kb(worker) - before) * 1.024 / (tables * len(NAMES))


def kb_a_round(api, store, game, rng):
    """Every request has a key and comes from its own seat, and no deal is automatic."""
    store.flushall()
    body = {"game": game, "players": [{"name": name} for name in NAMES]}
    party = Party(api, ok(api.post("/v1/tables", body, key=str(uuid.uuid4()))))
    while (table := party.view("Host"))["status"] != "finished":
        if not (actions := party.moves_that_go_on(table)):
            continue
        action = random_action(rng, actions, folds=0)
        who = NAMES[action["seat"]] if "seat" in action else "Host"
        party.act(who, action["action"], key=str(uuid.uuid4()), **random_body(rng, action))
    return sum(store.memory_usage(key, samples=0) for key in store.scan_iter()) / 1000


def run(options, folder):
    tables, rounds = (10, 1) if options.smoke else (1250, 20)
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    rows = []
    for kind, connect in {"streams": raw_stream, "sockets": open_socket}.items():
        sizes = [kb_a_reader(folder / f"{kind} {n}", tables, connect) for n in range(min(options.repeats, 3))]
        rows.append(
            [f"A worker's, for each of {len(NAMES) * tables:,} {kind}", spread(sizes, 1), "at most 30"]
        )
    with Server(folder, rate_limits="off") as server:
        api, store = Api(server.url), redis.Redis.from_url(server.redis_url)
        for game in GAMES.values():
            sizes = [kb_a_round(api, store, game.id, Random(seed)) for seed in range(rounds)]
            rows.append([f"Redis's, for a finished round of {game.title}", spread(sizes, 1), "at most 40"])
    print_table("Memory", ["Whose", "KB", "Target"], rows)
