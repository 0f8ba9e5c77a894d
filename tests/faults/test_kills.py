"""SIGKILL in mid-play. The first server owns a private Redis, which the second shares."""

import os
import signal

import pytest
import redis

from tests.support.api import Api
from tests.support.faults import harm
from tests.support.faults.audit import audit
from tests.support.faults.crowd import QUICK_TO_RECOVER, Crowd
from tests.support.servers import ForkedServer, eventually, is_running


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    with (
        ForkedServer(tmp_path_factory.mktemp("first"), **QUICK_TO_RECOVER) as first,
        ForkedServer(
            tmp_path_factory.mktemp("second"), redis_url=first.redis_url, **QUICK_TO_RECOVER
        ) as second,
    ):
        yield first, second


def survive(pair, fault):
    with redis.from_url(pair[0].redis_url) as store:
        store.flushall()
        with Crowd(*(server.url for server in pair)) as crowd:
            crowd.suffers(fault)
        audit(crowd, store)
    assert not any("Traceback" in server.log for server in pair)


def test_no_move_is_lost_or_repeated_when_a_worker_is_killed(pair):
    survive(pair, lambda: harm.kill_worker(pair[1]))


def test_no_move_is_lost_or_repeated_when_a_server_is_killed(pair):
    survive(pair, lambda: harm.kill_and_restart(pair[1]))


def test_no_move_is_lost_or_repeated_when_the_private_redis_is_killed(pair):
    survive(pair, lambda: harm.kill_private_redis(pair[0]))


def test_no_move_is_lost_or_repeated_when_a_server_and_all_that_it_started_are_killed(pair):
    def kill_everything():
        for pid in (harm.keeper_of(pair[0]), harm.private_redis_of(pair[0])):
            os.kill(pid, signal.SIGKILL)
        harm.kill_and_restart(pair[0])

    survive(pair, kill_everything)


def test_a_deadline_fires_once_after_the_server_that_set_it_is_killed(pair):
    first, second = pair
    party = Api(second.url).table(settings={"turn_seconds": 1}).start()
    second.kill()
    party = party.via(Api(first.url))
    version = party.view()["version"]
    events = party.poll(after=version, wait=30)["events"]
    second.start()
    assert [event["type"] for event in events].count("timed_out") == 1


def test_a_commit_half_written_to_disk_is_dropped_whole(pair):
    server = pair[0]
    party = Api(server.url).table().start("6H")
    before = party.log()
    party.act("Host", "guess", guess="6")
    pid = harm.private_redis_of(server)
    os.kill(pid, signal.SIGSTOP)
    (journal,) = server.settings["data_dir"].glob("appendonlydir/*.incr.aof")
    os.truncate(journal, journal.read_bytes().rindex(party.id.encode()))
    os.kill(pid, signal.SIGKILL)
    harm.wait_until_ready(server)
    assert party.log() == before
    assert party.act("Host", "guess", guess="6")["events"][0]["seq"] == len(before) + 1


def test_a_private_redis_that_cannot_restart_is_tried_until_it_can(pair):
    server = pair[0]
    party, data = Api(server.url).table(), server.settings["data_dir"]
    (journal,) = data.glob("appendonlydir/*.incr.aof")
    hidden = journal.rename(data / "hidden")
    harm.kill_private_redis(server)
    eventually(lambda: (data / "redis.log").read_text().count("No such file") >= 2)
    assert harm.readiness(server) == 503
    hidden.rename(journal)
    harm.wait_until_ready(server)
    assert party.start().view()["status"] == "playing"


def test_stopping_the_server_stops_a_private_redis_whose_keeper_was_killed(tmp_path):
    with ForkedServer(tmp_path) as server:
        pid, keeper = harm.private_redis_of(server), harm.keeper_of(server)
        os.kill(keeper, signal.SIGKILL)
        eventually(lambda: not is_running(keeper))
        assert harm.readiness(server) == 200
    try:
        eventually(lambda: not is_running(pid), what="Redis to stop")
    except AssertionError:
        os.kill(pid, signal.SIGKILL)
        raise
