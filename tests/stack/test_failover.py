"""What goes on working when a primary is replaced, and what can be lost."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from redis.crc import key_slot

from croupier.redis import keys
from tests.stack import deployments
from tests.stack.deployments import followed_tables, table_on
from tests.support.api import Api, code
from tests.support.faults.audit import audit
from tests.support.faults.crowd import UNLIMITED, Crowd
from tests.support.faults.harm import frozen, readiness, wait_until_ready
from tests.support.faults.proxy import Proxy
from tests.support.servers import Server, eventually, free_port, wait_for_replica

pytestmark = pytest.mark.stack


def replicated_cluster(folder):
    return deployments.cluster(folder, replicas=True)


BOTH = pytest.mark.parametrize("deploy", [deployments.sentinel, replicated_cluster])


@contextmanager
def serving(folder, deployment, **settings):
    with Server(
        folder / "server", redis_url=deployment.url, log_level="debug", **UNLIMITED, **settings
    ) as server:
        yield server, Api(server.url)
    assert '"level":"error"' not in server.log
    assert "Traceback" not in server.log
    assert not deployments.leaks(server.log)


@BOTH
@pytest.mark.parametrize("death", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_moves_streams_and_clocks_go_on_after_a_primary_dies(tmp_path, deploy, death):
    with deploy(tmp_path) as deployment, serving(tmp_path, deployment) as (server, api):
        primary, *others = *deployment.primaries, *deployment.replicas
        party = table_on(api).start("6H", dealer=0)
        timed = table_on(api, settings={"turn_seconds": 2}).start()
        guessed = party.act("Bo", "guess", "a key", guess="2")
        with party.stream() as stream:
            next(stream)
            # In a Cluster any node may carry the subscription. It must be the one that dies.
            while eventually(lambda: followed_tables([primary, *others])) != followed_tables([primary]):
                for node in others:
                    node.client.client_kill_filter(_type="pubsub")
            wait_for_replica(primary)
            primary.process.send_signal(death)
            assert readiness(server) == 503
            wait_until_ready(server)

            assert deployment.replicas[0].is_primary
            assert party.act("Bo", "guess", "a key", guess="2") == guessed
            eventually(lambda: followed_tables(others), 30, "the subscription to move")
            second = party.act("Bo", "guess", guess="3")
            assert stream.until(second["next_after"]) == second["events"]
        assert timed.poll(after=timed.view()["version"], wait=30)["events"][0]["type"] == "timed_out"


@BOTH
def test_with_no_waiting_a_failover_loses_just_the_commits_that_the_replica_never_got(tmp_path, deploy):
    with deploy(tmp_path) as deployment, serving(tmp_path, deployment, wait_replicas=0) as (server, api):
        primary = deployment.primaries[0]
        party = table_on(api).start("6H", dealer=0)
        kept, view = party.log(), party.view("Ann")
        with party.stream() as stream:
            next(stream)
            wait_for_replica(primary)
            deployment.replicas[0].client.config_set("masterauth", "wrong, so that it cannot reconnect")
            primary.client.client_kill_filter(_type="replica")

            lost = party.act("Bo", "guess", "a key", guess="2")
            party.join("Di")
            assert party.send("Host", "DELETE", "/seats/2").is_success
            lost_table, reached = table_on(api), party.view()["version"]
            assert stream.until(reached)[0] == lost["events"][0]
            primary.kill()
            wait_until_ready(server)

            assert (party.log(), party.view("Ann")) == (kept, view)
            assert code(party.send("Di", "GET")) == (401, "unauthorized")
            assert party.view("Cy")["you"]["seat"] == 2
            assert code(lost_table.send(None, "GET")) == (404, "table_not_found")
            for update in (next(stream), party.poll(after=reached)):
                assert (update["reset"], update["events"], update["next_after"]) == (True, [], len(kept))

            # Its receipt went with it, so the key is free, and another move takes its seq.
            other = party.act("Bo", "guess", "a key", guess="3")["events"]
            assert other[0]["seq"] == lost["events"][0]["seq"]
            assert stream.until(other[-1]["seq"]) == other
            assert party.poll(after=lost["next_after"], check=lost["next_check"])["reset"]


def test_shutting_a_sentinels_primary_down_loses_nothing(tmp_path):
    with deployments.sentinel(tmp_path) as sentinel, serving(tmp_path, sentinel) as (server, _):
        with Crowd(server.url) as crowd:
            crowd.plays_on()
            sentinel.primaries[0].process.terminate()
            eventually(lambda: sentinel.replicas[0].is_primary, 60)
            crowd.plays_on()
        assert crowd.counts["retries"]
        audit(crowd)


def test_workers_leave_a_living_primary_as_soon_as_sentinel_replaces_it(tmp_path):
    """Sentinel tells the old primary only some ten seconds later. All it takes until then is lost."""
    with deployments.sentinel(tmp_path) as sentinel, serving(tmp_path, sentinel) as (_, api):
        (old,), (new,) = sentinel.primaries, sentinel.replicas
        party = api.table()
        with party.stream() as stream:
            next(stream)
            wait_for_replica(old)
            sentinel.sentinels[0].client.execute_command("SENTINEL", "FAILOVER", "cards")
            eventually(lambda: followed_tables([new]), 30)
            eventually(lambda: all(client["db"] != "2" for client in old.client.client_list("normal")))
            assert old.is_primary
            seated = party.join("Di")
            assert new.client.execute_command("SELECT", 2)
            assert new.client.hget(keys.table(party.id), "version") == str(seated["table"]["version"])
            assert stream.until(seated["table"]["version"])[-1]["type"] == "seat_added"


def test_a_frozen_sentinel_and_a_dead_one_are_passed_over(tmp_path):
    with deployments.sentinel(tmp_path) as sentinel, frozen(sentinel.sentinels[0]):
        sentinel.sentinels[1].kill()
        with serving(tmp_path, sentinel) as (server, api):
            wait_until_ready(server)
            assert api.table().start().view()["status"] == "playing"


def test_a_planned_cluster_failover_and_a_resharding_lose_nothing(tmp_path):
    with replicated_cluster(tmp_path) as cluster, serving(tmp_path, cluster) as (server, _):
        with Crowd(server.url, tables=6) as crowd:
            crowd.plays_on()
            source, target = cluster.primaries[:2]
            for shard in keys.SHARDS:
                if (slot := key_slot(shard.encode())) <= 5460:
                    move_slot(slot, source, target, pause=0.2)
            crowd.plays_on()
            cluster.replicas[1].client.execute_command("CLUSTER", "FAILOVER")
            eventually(lambda: cluster.replicas[1].is_primary, 30)
            crowd.plays_on()
        assert source.client.dbsize() == 0
        audit(crowd)


def move_slot(slot, source, target, pause):
    """A key at a time, so that for a while a table is split between two nodes."""
    with deployments.moving(slot, source, target) as move:
        move(*source.client.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 1))
        time.sleep(pause)


def test_a_frozen_cluster_node_holds_up_only_its_own_tables(tmp_path):
    with deployments.cluster(tmp_path) as cluster, serving(tmp_path, cluster) as (_, api):
        stuck, free = table_on(api, 0), table_on(api, 1)
        with ThreadPoolExecutor(150) as threads, frozen(cluster.primaries[0]):
            refusals = [threads.submit(stuck.send, None, "GET") for _ in range(450)]
            answers = []
            while not all(refusal.done() for refusal in refusals):
                answers.append(free.send(None, "GET").status_code)
        assert {refusal.result().status_code for refusal in refusals} == {503}
        assert set(answers) == {200}


def test_no_other_table_waits_while_a_frozen_first_node_is_asked_for_the_slots(tmp_path):
    with deployments.cluster(tmp_path) as cluster:
        slow_to_give_up = cluster._replace(url=f"{cluster.url}?socket_timeout=3")  # slower than a request
        with serving(tmp_path, slow_to_give_up) as (_, api):
            stuck, free = table_on(api, 0), table_on(api, 1)
            with frozen(cluster.primaries[0]):
                assert stuck.send(None, "GET").status_code == 503
                until = time.monotonic() + 5
                while time.monotonic() < until:
                    assert free.send(None, "GET").status_code == 200


def test_a_cluster_is_found_again_by_its_endpoint_when_every_node_has_a_new_address(tmp_path):
    with (
        deployments.cluster(tmp_path, slots=[(0, 16383)]) as cluster,
        Proxy(cluster.primaries[0].port) as endpoint,
    ):
        (node,) = cluster.primaries
        named = cluster._replace(url=cluster.url.replace(node.address, f"127.0.0.1:{endpoint.port}"))
        with serving(tmp_path, named) as (server, api):
            party = api.table().start("6H", dealer=0)
            node.kill()
            node.move_to(port := free_port())
            endpoint.target_port = port
            wait_until_ready(server)
            with party.stream() as stream:
                guessed = party.act("Bo", "guess", guess="2")
                assert stream.until(guessed["next_after"]) == guessed["events"]
                eventually(lambda: followed_tables([node]), 30)


def test_a_dead_first_node_is_no_loss_to_a_server_that_knows_the_others(tmp_path):
    with replicated_cluster(tmp_path) as cluster, serving(tmp_path, cluster) as (server, api):
        parties = [table_on(api, primary) for primary in (0, 1)]
        for primary, replica in zip(cluster.primaries[:2], cluster.replicas, strict=False):
            primary.kill()
            eventually(lambda replica=replica: replica.is_primary, 60)
            wait_until_ready(server)
        assert all(party.start().view()["status"] == "playing" for party in parties)
