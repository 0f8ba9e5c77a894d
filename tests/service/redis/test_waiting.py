"""Waiting for replicas, on a primary whose replica can be frozen."""

import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from croupier.redis import keys
from tests.support.api import Api, code, ok
from tests.support.engine.story import DEALER
from tests.support.faults import harm
from tests.support.faults.proxy import Proxy
from tests.support.servers import ForkedServer, RedisServer, eventually, replica_of

UNAVAILABLE = (503, "store_unavailable")


@pytest.fixture(
    scope="module", params=[None, pytest.param(1, marks=pytest.mark.stack)], ids=["default", "strict"]
)
def rig(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp
    with (
        RedisServer(folder("primary")) as primary,
        replica_of(primary) as replica,
        Proxy(primary.port) as back,
        ForkedServer(
            folder("waiting"), redis_url=f"redis://127.0.0.1:{back.port}", wait_replicas=request.param
        ) as waiting,
    ):
        yield SimpleNamespace(
            primary=primary, replica=replica, back=back, server=waiting, waiting=Api(waiting.url)
        )
    assert '"level":"error"' not in waiting.log


@pytest.fixture
def party(rig):
    harm.wait_until_ready(rig.server)
    return rig.waiting.table().start("6H", dealer=0)


@contextmanager
def lagging(rig):
    with harm.frozen(rig.replica):
        yield
    harm.wait_until_ready(rig.server)


def at_once(*requests):
    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(lambda request: request(), requests))


def test_the_replica_has_each_change_when_it_is_acknowledged(rig, party):
    for number in range(1, 30):
        version = party.patch(settings={"pause_ms": number})["next_after"]
        assert int(rig.replica.client.hget(keys.table(party.id), "version")) == version
    assert party.send("Host", "DELETE").status_code == 204
    assert rig.replica.client.keys(f"*{party.id}") == rig.primary.client.keys("*fence") == []


def test_without_the_replica_every_change_is_a_prompt_503_and_none_is_begun(rig, party):
    before = set(rig.primary.client.keys()), party.log()
    with lagging(rig):
        began = time.monotonic()
        refusals = at_once(
            lambda: rig.waiting.post("/v1/tables", {"game": DEALER}),
            lambda: rig.waiting.post("/v1/join", {"code": party.code, "name": "Di"}),
            lambda: party.attempt("Bo", "guess", guess="2"),
            lambda: party.send("Host", "PATCH", "", {"settings": {"locked": True}}),
            lambda: party.send("Host", "DELETE"),
            lambda: rig.waiting.get("/readyz"),
        )
        assert time.monotonic() - began < 3 * harm.PROMISED_SECONDS
    assert {code(refusal) for refusal in refusals} == {UNAVAILABLE}
    assert any("replicas" in refusal.json()["detail"] for refusal in refusals)
    assert set(rig.primary.client.keys()) <= before[0]
    assert party.log() == before[1]


def test_no_answer_to_a_change_rests_on_a_commit_that_the_replica_lacks(tmp_path, rig, party):
    """A server that does not wait makes the changes. Each is then sent again, to the one that does."""
    doomed, create_key = rig.waiting.table(), str(uuid.uuid4())

    def requests(api):
        here, there = party.via(api), doomed.via(api)
        return [
            lambda: api.post("/v1/tables", {"game": DEALER}, key=create_key),
            lambda: api.post("/v1/join", {"code": party.code, "name": "Di"}, key=create_key),
            lambda: here.attempt("Bo", "guess", "a key", guess="2"),
            lambda: here.send("Host", "PATCH", "", {"settings": {"unit": "sips"}}),
            lambda: here.send("Cy", "DELETE", "/seats/2"),
            lambda: there.send("Host", "DELETE"),
            lambda: api.post("/v1/join", {"code": doomed.code, "name": "Di"}),
            lambda: here.attempt("Bo", "guess", guess="3", if_version=1),
        ]

    with ForkedServer(tmp_path, redis_url=rig.primary.url, wait_replicas=0) as hasty, lagging(rig):
        first = [request().status_code for request in requests(Api(hasty.url))]
        assert {code(answer) for answer in at_once(*requests(rig.waiting))} == {UNAVAILABLE}
    again = [request().status_code for request in requests(rig.waiting)]
    assert all(status < 300 for status in first[:6])
    assert again == [*first[:4], 401, 404, *first[6:]]


def test_a_commit_that_the_replica_misses_is_a_503_and_its_retry_waits_for_it(rig, party):
    with ThreadPoolExecutor(1) as thread:
        # The replica stops between the move's load and its commit.
        held = rig.back.hold_request(harm.COMMIT)
        guess = thread.submit(party.attempt, "Bo", "guess", "a key", guess="2")
        assert held.sprung.wait(15)
        with lagging(rig):
            held.released.set()
            assert code(guess.result()) == UNAVAILABLE
            assert party.log()[-1]["type"] == "guessed"
            assert code(party.attempt("Bo", "guess", "a key", guess="2")) == UNAVAILABLE
    assert party.act("Bo", "guess", "a key", guess="2")["events"] == party.log()[-1:]


def test_reads_are_answered_while_a_change_waits(rig, party):
    def waits():
        return [client for client in rig.primary.client.client_list() if "b" in client["flags"]]

    with lagging(rig), ThreadPoolExecutor(1) as thread:
        guess = thread.submit(party.attempt, "Bo", "guess", guess="2")
        eventually(waits)
        assert party.view("Ann")["you"]["cards"] == ["6H"]
        assert party.poll(after=0)["events"]
        with party.stream() as stream:
            assert next(stream)
        assert waits()
        assert code(guess.result()) == UNAVAILABLE


def test_nobody_is_timed_out_while_no_move_could_be_made(rig, party):
    timed = rig.waiting.table(settings={"turn_seconds": 1}).start()
    with lagging(rig):
        time.sleep(2.5)
        assert "timed_out" not in str(timed.log())
    eventually(lambda: "timed_out" in str(timed.log()))
    assert timed.send("Host", "DELETE").is_success


def test_a_full_redis_still_replays_and_deletes(rig, party):
    guessed = party.act("Bo", "guess", "a key", guess="2")
    with harm.full(rig.primary):
        assert ok(party.attempt("Bo", "guess", "a key", guess="2")) == guessed
        assert party.send("Host", "DELETE").status_code == 204
