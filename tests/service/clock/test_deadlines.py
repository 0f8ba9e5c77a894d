"""Clocks that ask Redis almost nothing, and still miss no deadline."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime

import msgspec
import pytest

from croupier.redis import keys
from tests.support.api import Api
from tests.support.faults import harm
from tests.support.faults.harm import calls
from tests.support.redis_page import as_user
from tests.support.servers import ForkedServer, RedisServer, eventually

PROMISED_SECONDS, SWEEP_SECONDS = 1, 4.5


@pytest.fixture
def redis(tmp_path):
    """For a test that starts all of its servers itself."""
    with harm.durable_redis(tmp_path / "redis") as redis:
        yield redis


def subscribed(redis, workers):
    channel = keys.clock_channel(0)
    eventually(lambda: redis.client.pubsub_numsub(channel)[0][1] == workers, 60)


def calls_in(seconds, redis):
    before = calls(redis)
    time.sleep(seconds)
    return calls(redis) - before


@contextmanager
def sweeps_put_off(redis, database=0):
    """Tells the workers, again and again, that another has just swept."""
    done = threading.Event()

    def keep_telling():
        while not done.wait(0.5):
            redis.client.publish(keys.clock_channel(database), "surveyed Z")

    with ThreadPoolExecutor(1) as thread:
        thread.submit(keep_telling)
        try:
            yield
        finally:
            done.set()


def timed_table(server, seconds=2):
    return Api(server.url).table(settings={"turn_seconds": seconds}).start()


def lateness(party, seconds=2):
    """Of its first timeout, by Redis's clock."""
    eventually(lambda: any(event["type"] == "timed_out" for event in party.log()), 30)
    times = {event["type"]: datetime.fromisoformat(event["at"]) for event in reversed(party.log())}
    return (times["timed_out"] - times["round_started"]).total_seconds() - seconds


@pytest.mark.parametrize("workers", [2, pytest.param(8, marks=pytest.mark.stack)])
def test_an_idle_server_runs_under_one_script_a_second_and_no_pings(tmp_path, redis, workers):
    with ForkedServer(tmp_path, redis_url=redis.url, workers=workers) as server:
        subscribed(redis, workers)
        with Api(server.url).table().stream() as stream:
            next(stream)
            time.sleep(0.5)
            idle = calls_in(7, redis)
    assert 0 < idle["evalsha"] + idle["eval"] < 7
    assert (idle["ping"], idle["subscribe"]) == (0, 0)
    assert idle.total() < 2 * 7


def test_a_probe_of_readiness_is_one_script(mortal_server, own_redis):
    before = calls(own_redis)
    assert {harm.readiness(mortal_server) for _ in range(20)} == {200}
    assert 20 <= (calls(own_redis) - before)["evalsha"] < 30


def test_only_a_deadline_that_comes_before_the_others_is_published(mortal_server, own_redis):
    with own_redis.client.pubsub() as news:
        news.subscribe(keys.clock_channel(0))
        party = Api(mortal_server.url).table(settings={"turn_seconds": 600}).start("6H", dealer=0)
        party.act("Bo", "guess", guess="2")
        party.patch(settings={"turn_seconds": 60})
        heard = [str(message["data"]) for message in iter(lambda: news.get_message(timeout=0.3), None)]
    assert len([message for message in heard if "sooner" in message]) == 2


def test_the_sweep_finds_a_deadline_that_an_older_version_left_unannounced(mortal_server, own_redis):
    """A server on another database of the same Redis sweeps too, and must not be taken for a colleague."""
    with sweeps_put_off(own_redis, database=1):
        subscribed(own_redis, 1)
        time.sleep(0.5)  # for the survey that follows a subscription
        gone = keys.new_table_id("K")
        own_redis.client.zadd(keys.deadlines("K"), {gone: int(1000 * time.time())})
        eventually(lambda: not own_redis.client.exists(keys.deadlines("K")), 3 * SWEEP_SECONDS)
    assert '"level":"error"' not in mortal_server.log


def test_a_deadline_is_heard_of_and_fired_on_time_when_its_worker_has_died(
    tmp_path, mortal_server, own_redis
):
    with ForkedServer(tmp_path, redis_url=own_redis.url) as setter:
        subscribed(own_redis, 2)
        with sweeps_put_off(own_redis):
            party = timed_table(setter)
            setter.kill()
            assert lateness(party.via(Api(mortal_server.url))) < 3 * PROMISED_SECONDS


def test_a_deadline_fires_a_turn_after_a_restart_of_everything(mortal_server, own_redis):
    party = timed_table(mortal_server, seconds=1)
    mortal_server.kill()
    with harm.killed(own_redis):
        time.sleep(1)
    with sweeps_put_off(own_redis):
        mortal_server.start()
        eventually(lambda: "timed_out" in str(party.log()), 3 * (1 + PROMISED_SECONDS))


@pytest.mark.stack
def test_a_deadline_set_while_a_clock_could_not_subscribe_still_fires(tmp_path, redis):
    deaf_url = as_user(redis, "-subscribe")
    with (
        ForkedServer(tmp_path / "deaf", redis_url=deaf_url) as deaf,
        ForkedServer(tmp_path, redis_url=redis.url) as setter,
    ):
        party = timed_table(setter, seconds=1)
        setter.kill()
        assert lateness(party.via(Api(deaf.url)), seconds=1) < 3 * PROMISED_SECONDS


def test_an_older_version_finds_no_newer_deadline_to_claim(mortal_server, own_redis):
    """The first release claims whatever is scored below the time."""
    party = timed_table(mortal_server, seconds=1)
    mortal_server.kill()
    in_a_century = 1000 * (time.time() + 100 * 365 * 86_400)
    store, deadlines = own_redis.client, keys.deadlines(keys.shard_of(party.id))
    assert (store.zcard(deadlines), store.zcount(deadlines, "-inf", in_a_century)) == (1, 0)


@pytest.mark.stack
def test_a_clock_that_claimed_a_table_of_an_unknown_game_lets_others_go_first(tmp_path):
    with (
        RedisServer(tmp_path / "redis") as redis,
        ForkedServer(tmp_path, redis_url=redis.url, test_timers="clock_claim=2") as server,
    ):
        party = timed_table(server, seconds=1)
        record = msgspec.msgpack.decode(redis.client.hget(keys.table(party.id), "record"))
        record["table"] = msgspec.msgpack.encode(msgspec.msgpack.decode(record["table"]) | {"game": "snap"})
        redis.client.hset(keys.table(party.id), "record", msgspec.msgpack.encode(record))

        def score():
            return redis.client.zscore(keys.deadlines(keys.shard_of(party.id)), party.id)

        due = score()
        first = eventually(lambda: score() != due and score())
        second = eventually(lambda: score() != first and score())
    assert second - first >= 2000 + 400
