"""How much one caller can make the server store."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from tests.support.api import Api, code
from tests.support.apps import Backend, declared
from tests.support.servers import ForkedServer, eventually
from tests.support.sockets import Socket

BOTS = "Ann* Bo* Cy* Di* Ed* Flo*"
LIMITED = (429, "rate_limited")


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    apps = declared("frugal", stored_kb_per_minute=50) | declared("roomy")
    with ForkedServer(
        tmp_path_factory.mktemp("small"), stored_kb_per_minute=50, trusted_proxies="127.0.0.1", **apps
    ) as server:
        yield server
    assert '"level":"error"' not in server.log


def client(server, address):
    api = Api(server.url)
    api.http.headers["X-Forwarded-For"] = address
    return api


def exhaust(party):
    """Restarts it until that is refused for its cost."""

    def refusal():
        reply = party.attempt("Host", "start")
        return reply.status_code == 429 and reply

    return eventually(refusal)


def test_an_address_past_its_budget_can_read_replay_leave_and_delete_and_hurts_nobody_else(small):
    flooder = client(small, "192.0.2.1")
    party = flooder.table()
    started = party.act("Host", "start", "a key")
    refusal = exhaust(flooder.table(BOTS, settings={"auto_deal": True}))
    assert (code(refusal), 1 <= int(refusal.headers["Retry-After"]) <= 60) == (LIMITED, True)
    assert "bytes stored for this address" in refusal.json()["detail"]

    assert code(flooder.post("/v1/tables", {"game": party.view()["game"]})) == LIMITED
    assert code(party.attempt("Host", "abandon")) == LIMITED
    assert party.act("Host", "start", "a key")["events"] == started["events"]
    assert party.via(client(small, "192.0.2.2")).act("Host", "abandon")["events"]
    assert Backend(flooder, "roomy").table()
    assert party.send("Cy", "DELETE", "/seats/2").is_success
    assert party.send("Host", "DELETE").status_code == 204


def test_moves_on_a_socket_count_too(small):
    party = Api(small.url).table(BOTS, settings={"auto_deal": True})
    with Socket(party, "Host") as socket:
        eventually(lambda: socket.move("start").get("problem", {}).get("code") == "rate_limited")


def test_an_app_has_a_budget_of_its_own(small):
    api = client(small, "192.0.2.3")
    refusal = exhaust(Backend(api, "frugal").table(BOTS, settings={"auto_deal": True}))
    assert "for this app" in refusal.json()["detail"]
    assert api.table()


def test_a_guest_at_an_address_past_its_budget_can_move_and_does_not_stop_the_tables_clock(small):
    guest, party = client(small, "192.0.2.4"), client(small, "192.0.2.5").table(settings={"turn_seconds": 2})
    exhaust(guest.table(BOTS, settings={"auto_deal": True}))
    assert code(party.via(guest).attempt("Host", "start")) == LIMITED
    party.start("6H", dealer=0).via(guest).act("Bo", "guess", guess="2")
    assert code(party.via(guest).send("Bo", "PATCH", "/seats/1", {"name": "Bob"})) == LIMITED
    eventually(lambda: party.count("timed_out"))


@pytest.mark.stack
def test_a_table_whose_opener_was_past_their_budget_gives_its_players_time_afterwards(small):
    api = client(small, "192.0.2.8")
    party = api.table(settings={"turn_seconds": 10}).start("6H", dealer=0)
    exhaust(api.table(BOTS, settings={"auto_deal": True}))
    time.sleep(int(party.attempt("Bo", "guess", guess="2").headers["Retry-After"]) + 6)
    assert party.count("timed_out") == 0
    eventually(lambda: party.count("timed_out"), 3 * 15)


def test_what_the_clock_stores_is_charged_to_whoever_opened_the_table_and_stops_at_their_budget(small):
    api = client(small, "192.0.2.6")
    parties = [api.table(BOTS, settings={"pause_ms": 1}) for _ in range(6)]  # whose rounds would take 150 KB
    for party in parties:
        party.via(client(small, "192.0.2.7")).attempt("Host", "start")
    eventually(lambda: parties[0].attempt("Host", "start").status_code == 429)
    time.sleep(2)
    assert {party.view()["status"] for party in parties} == {"playing"}


@pytest.mark.stack
def test_by_default_a_flood_of_bots_adds_under_10_mb_and_meets_a_429(tmp_path):
    def flood(parties):
        statuses = Counter()
        while statuses[429] < 200 and time.monotonic() < until:
            statuses.update(party.attempt("Host", "start").status_code for party in parties)
        return statuses[429]

    with ForkedServer(tmp_path, workers=2) as server, ThreadPoolExecutor(8) as threads:
        store = redis.Redis.from_url(server.redis_url)
        before, until = store.info("memory")["used_memory"], time.monotonic() + 55
        apis = [Api(server.url) for _ in range(8)]
        assert min(threads.map(flood, [[api.table(BOTS) for _ in range(20)] for api in apis])) >= 200
        assert store.info("memory")["used_memory"] - before < 10_000_000
