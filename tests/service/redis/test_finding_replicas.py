"""With no setting, a change waits for a replica just while its primary has one."""

import time

import pytest

from tests.support.api import Api, code
from tests.support.faults import harm
from tests.support.faults.harm import calls
from tests.support.faults.proxy import Proxy
from tests.support.metrics import metric
from tests.support.servers import ForkedServer, RedisServer, eventually, replica_of

MISSED_SECONDS, SHORTENED_SECONDS = 30, 10


@pytest.fixture
def primary(tmp_path):
    with RedisServer(tmp_path / "primary") as primary:
        yield primary


def change(party):
    return party.send("Host", "PATCH", "", {"metadata": str(time.monotonic())})


def alone(server):
    return metric(server, "croupier_redis_primaries_alone")


def test_with_no_replica_a_move_is_one_call_and_one_that_comes_later_is_waited_for(tmp_path, primary):
    with ForkedServer(tmp_path, redis_url=primary.url) as server:
        party = Api(server.url).table()

        def each_move_is_one_call():
            before = calls(primary)
            assert all(change(party).is_success for _ in range(50))
            made = calls(primary) - before
            return made["eval"] + made["evalsha"] < 60

        waits_at_start = calls(primary)["wait"]
        eventually(each_move_is_one_call)  # a stalled worker leaves its cache unused for a second
        assert calls(primary)["wait"] == waits_at_start
        eventually(lambda: alone(server) == 1)

        with replica_of(primary) as replica:
            time.sleep(1.1)
            assert change(party).is_success
            assert calls(primary)["wait"] > waits_at_start
            eventually(lambda: alone(server) == 0)
            with harm.frozen(replica):
                assert code(change(party)) == (503, "store_unavailable")


@pytest.mark.parametrize("idle_seconds", [0, 1.1])
def test_a_replica_that_is_promoted_serves_at_once(tmp_path, primary, idle_seconds):
    with (
        replica_of(primary, hz=500) as replica,  # so that WAIT ends on time, and not at a later tick
        Proxy(primary.port) as endpoint,
        ForkedServer(tmp_path, redis_url=f"redis://127.0.0.1:{endpoint.port}") as server,
    ):
        party = Api(server.url).table()
        time.sleep(1.1)
        assert change(party).is_success, "for which the worker looks at the old primary"
        replica.client.replicaof("NO", "ONE")
        endpoint.target_port = replica.port
        primary.stop()
        time.sleep(idle_seconds)
        assert (answer := change(party)).is_success, answer.text
        eventually(lambda: alone(server) == 1)
    assert '"level":"error"' not in server.log


def test_a_primary_that_restarts_still_waits_for_its_replica(tmp_path, primary):
    with replica_of(primary) as replica, ForkedServer(tmp_path, redis_url=primary.url) as server:
        party = Api(server.url).table()
        with harm.frozen(replica):
            with harm.killed(primary):
                time.sleep(1)
            eventually(lambda: "replicas" in change(party).json()["detail"])
        eventually(lambda: change(party).is_success, 3 * MISSED_SECONDS)


@pytest.mark.stack
@pytest.mark.parametrize("loss", [harm.killed, harm.frozen])
def test_a_replica_that_goes_is_waited_for_a_while_and_again_once_it_is_back(tmp_path, primary, loss):
    with (
        replica_of(primary) as replica,
        ForkedServer(
            tmp_path, redis_url=primary.url, workers=2, test_timers=f"lost_replica={SHORTENED_SECONDS}"
        ) as server,
    ):
        party = Api(server.url).table()
        eventually(lambda: len(primary.client.client_list("pubsub")) == 2)
        with loss(replica):
            began = time.monotonic()
            eventually(lambda: change(party).is_success, 3 * SHORTENED_SECONDS)
            assert time.monotonic() - began > SHORTENED_SECONDS - 3
            assert all(change(party.via(Api(server.url))).is_success for _ in range(20)), "on either worker"
            assert harm.readiness(server) == 200
            eventually(lambda: alone(server) == 1 and server.log.count("has had no replica") == 2)
        eventually(lambda: change(party).is_success and alone(server) == 0, 30)
        with harm.frozen(replica):
            assert code(change(party)) == (503, "store_unavailable")
    assert server.log.count('"level":"error"') == 2
