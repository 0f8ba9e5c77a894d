"""Nobody is timed out for an outage."""

import time
from contextlib import contextmanager
from datetime import datetime

import pytest

from croupier.redis import keys
from tests.support.api import Api, code
from tests.support.faults import harm
from tests.support.faults.harm import stopped, suspended
from tests.support.servers import ForkedServer, eventually

GRACE_SECONDS = 10


@pytest.fixture
def redis(own_redis):
    return own_redis


@pytest.fixture
def server(mortal_server):
    return mortal_server


@contextmanager
def forbidden(redis):
    redis.client.execute_command("ACL", "SETUSER", "default", "-evalsha")
    yield
    redis.client.execute_command("ACL", "SETUSER", "default", "+evalsha")


def timed(server, seconds):
    return Api(server.url).table(settings={"turn_seconds": seconds}).start("6H", dealer=0)


def timed_out_at(party, seconds):
    late = eventually(lambda: [event for event in party.log() if event["type"] == "timed_out"], seconds)
    return datetime.fromisoformat(late[0]["at"]).timestamp()


@pytest.mark.parametrize(
    "outage",
    [
        harm.killed,
        stopped,
        *(pytest.param(it, marks=pytest.mark.stack) for it in (harm.frozen, harm.full, forbidden, suspended)),
    ],
)
def test_after_an_outage_a_player_has_a_whole_short_turn_and_is_then_timed_out(server, redis, outage):
    turn = 3
    prompt, idle = timed(server, turn), timed(server, turn)
    version = prompt.view()["version"]
    with outage(server if outage in (stopped, suspended) else redis):
        time.sleep(turn + 3)
        ended_at = time.time()
    harm.wait_until_ready(server)
    time.sleep(0.5)
    assert prompt.act("Bo", "guess", guess="2", if_version=version)["events"][0]["type"] == "guessed"
    assert timed_out_at(idle, 3 * (turn + 5)) >= ended_at + turn


@pytest.mark.stack
def test_a_long_turn_gets_the_grace_and_bots_do_not_wait_for_it(tmp_path):
    with (
        harm.durable_redis(tmp_path / "redis") as redis,
        ForkedServer(tmp_path, redis_url=redis.url, test_timers=f"grace={GRACE_SECONDS}") as server,
    ):
        idle, began = timed(server, GRACE_SECONDS + 2), time.monotonic()
        bots = Api(server.url).table("Ann* Bo*", settings={"pause_ms": 1000}).start()
        with harm.killed(redis):
            time.sleep(
                began + GRACE_SECONDS - time.monotonic()
            )  # so that the turn runs out after Redis is back
            ended_at = time.time()
        harm.wait_until_ready(server)
        eventually(lambda: bots.count("guessed") > 1, GRACE_SECONDS - 3)
        assert timed_out_at(idle, 3 * GRACE_SECONDS) >= ended_at + GRACE_SECONDS
    assert "Traceback" not in server.log


def test_an_outage_that_only_another_server_met_counts_too(tmp_path, server, redis):
    turn = 4
    with ForkedServer(tmp_path / "other", redis_url=redis.url) as other:
        party = timed(server, turn)
        with harm.full(redis):
            assert code(party.via(Api(other.url)).attempt("Bo", "guess", guess="2"))[0] == 503
            time.sleep(2)
            ended_at = time.time()
        time.sleep(1)
    assert timed_out_at(party, 3 * turn) >= ended_at + turn


def test_errors_at_one_damaged_table_stop_no_clock(server, redis):
    damaged, party = Api(server.url).table(), timed(server, 1)
    redis.client.set(keys.table(damaged.id), "no hash")
    eventually(lambda: damaged.send(None, "GET").status_code == 503 and party.count("timed_out"))
