"""Redis frozen, killed and full."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Api, code
from tests.support.engine.story import DEALER
from tests.support.faults import harm
from tests.support.faults.audit import audit
from tests.support.faults.crowd import QUICK_TO_RECOVER, Crowd
from tests.support.servers import ForkedServer, eventually

OUTAGES = pytest.mark.parametrize("outage", [harm.frozen, harm.killed, harm.full])


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with harm.durable_redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="module")
def server(tmp_path_factory, redis):
    with ForkedServer(tmp_path_factory.mktemp("server"), redis_url=redis.url, **QUICK_TO_RECOVER) as server:
        yield server
    assert '"level":"error"' not in server.log
    assert "Traceback" not in server.log


@pytest.fixture
def api(server, redis):
    harm.wait_until_ready(server)
    redis.client.flushall()
    return Api(server.url)


@OUTAGES
def test_an_outage_is_a_prompt_503_and_moves_streams_and_clocks_recover(api, server, redis, outage):
    party = api.table().start("6H", dealer=0)
    timed = api.table(settings={"turn_seconds": 1}).start()
    requests = [
        lambda: party.attempt("Bo", "guess", "a key", guess="2"),
        lambda: api.post("/v1/tables", {"game": DEALER}),
        lambda: api.get("/readyz"),
    ]
    with party.stream() as stream, ThreadPoolExecutor() as threads:
        next(stream)
        with outage(redis):
            began = time.monotonic()
            refusals = list(threads.map(lambda request: request(), requests))
            assert time.monotonic() - began < 3 * harm.PROMISED_SECONDS
            assert api.get("/healthz").status_code == 200
        for refusal in refusals:
            assert (*code(refusal), refusal.headers["Retry-After"]) == (503, "store_unavailable", "1")

        harm.wait_until_ready(server)
        guessed = party.act("Bo", "guess", "a key", guess="2")
        assert stream.until(guessed["next_after"]) == guessed["events"]
        assert not stream.heartbeats  # the move was announced, not found by the heartbeat's read
    assert party.log()[-2]["type"] != "guessed"
    later = timed.poll(after=timed.view()["version"], wait=30)["events"]
    assert later[0]["type"] == "timed_out"


@OUTAGES
def test_no_move_is_lost_or_repeated_in_an_outage(api, server, redis, outage):
    def fault():
        before = crowd.counts["retries"]
        with outage(redis):
            eventually(lambda: crowd.counts["retries"] > before)

    with Crowd(server.url) as crowd:
        crowd.suffers(fault)
    audit(crowd, redis.client)


def test_a_full_redis_still_serves_reads_replays_and_deletes_and_takes_no_part_of_a_move(api, redis):
    party = api.table().start("6H", dealer=0)
    guessed, log = party.act("Bo", "guess", "a key", guess="2"), party.log()
    redis.client.script_flush()
    with harm.full(redis):
        refusal = party.attempt("Bo", "guess", guess="3")
        assert (refusal.status_code, "out of memory" in refusal.json()["detail"]) == (503, True)
        assert (party.view("Ann")["you"]["cards"], party.log()) == (["6H"], log)
        assert party.act("Bo", "guess", "a key", guess="2") == guessed
        with party.stream(after=0) as stream:
            assert stream.until(len(log)) == log
        assert party.send("Host", "DELETE").status_code == 204
        assert redis.client.keys() == []


def test_deleting_tables_makes_room_in_a_redis_that_they_filled(api, redis):
    body = {"game": DEALER, "players": [{"name": "🂡" * 40}] * 20}
    room = 2_000_000  # Redis's own buffers may grow by 400 KB meanwhile, and no delete frees those
    redis.client.config_set("maxmemory", redis.client.info("memory")["used_memory"] + room)
    try:
        made = []
        while (response := api.post("/v1/tables", body)).is_success:
            made.append(response.json())
            assert len(made) < 1000
        assert code(response) == (503, "store_unavailable")
        assert len(redis.client.keys("croupier:*:table:*")) == len(made) > 0
        for created in made:
            path = f"/v1/tables/{created['table']['id']}"
            assert api.request("DELETE", path, token=created["host_token"]).status_code == 204
        assert redis.client.keys() == []
        assert api.post("/v1/tables", body).status_code == 201
    finally:
        redis.client.config_set("maxmemory", 0)
