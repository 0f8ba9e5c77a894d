"""Under kills, outages and failovers, what an app's feed and webhooks delivered equals each table's log."""

import threading
import time
from contextlib import contextmanager
from functools import partial

import pytest

from tests.stack import deployments
from tests.support.api import Api
from tests.support.apps import Backend, declared, hurry, unique
from tests.support.faults import harm
from tests.support.faults.app_crowd import AppCrowd, audit_app
from tests.support.faults.audit import audit
from tests.support.faults.crowd import UNLIMITED
from tests.support.servers import ForkedServer, RedisServer, eventually, free_port

pytestmark = pytest.mark.stack

TAKE_OVER_SECONDS, PATIENCE_SECONDS = 12, 4
TIMERS = f"webhook_lease={TAKE_OVER_SECONDS - 5},webhook_patience={PATIENCE_SECONDS}"


@contextmanager
def serving(folder, url, receiver, **settings):
    with ForkedServer(folder, redis_url=url, **UNLIMITED, **declared("quiz", receiver), **settings) as server:
        yield server
    assert server.log.count('"level":"error"') == server.log.count("was sent SIGKILL")
    assert "Traceback" not in server.log


def test_an_app_misses_nothing_when_redis_is_killed_or_full_or_a_worker_is_killed(tmp_path, receiver):
    def during(outage):
        before = crowd.counts["retries"]
        with outage(redis):
            eventually(lambda: crowd.counts["retries"] > before)

    with harm.durable_redis(tmp_path / "redis") as redis, serving(tmp_path, redis.url, receiver) as server:
        with AppCrowd("quiz", server.url, tables=3, events=60) as crowd:
            for outage in (harm.killed, harm.full):
                crowd.suffers(partial(during, outage))
            crowd.suffers(lambda: harm.kill_worker(server))
        audit(crowd, redis.client)
        for account in crowd.accounts:
            hurry(redis.client, "quiz", account.id)  # the slower tests wait for the leases to lapse
        audit_app(crowd, receiver)


@pytest.mark.parametrize(
    "deploy", [deployments.sentinel, partial(deployments.cluster, replicas=True)], ids=["sentinel", "cluster"]
)
def test_an_app_misses_nothing_when_a_server_is_killed_and_redis_fails_over(tmp_path, receiver, deploy):
    with (
        deploy(tmp_path) as deployment,
        serving(tmp_path / "one", deployment.url, receiver, wait_replicas=1) as one,
        serving(tmp_path / "two", deployment.url, receiver, wait_replicas=1) as two,
    ):
        primary, replica = deployment.primaries[0], deployment.replicas[0]
        with AppCrowd("quiz", one.url, two.url, tables=4, events=40) as crowd:
            crowd.suffers(lambda: harm.kill_and_restart(two))
            primary.kill()
            eventually(lambda: replica.is_primary, 60)
            primary.start(*(["--replicaof", "127.0.0.1", str(replica.port)] if deployment.sentinels else []))
            for server in (one, two):
                eventually(lambda server=server: harm.readiness(server) == 200, 60)
            crowd.plays_on()
        audit_app(crowd, receiver)


def test_another_server_carries_on_with_the_webhooks_of_one_that_was_killed(tmp_path, receiver):
    """One is in the air and one waits for a retry. A third is never answered, and nobody listens for a
    second app's."""
    hanging, refused, silent, over = unique(), unique(), unique(), threading.Event()
    receiver.answers[hanging] = receiver.answers[silent] = lambda hook: over.wait(90) and 500
    receiver.answers[refused] = lambda hook: 500
    deaf = declared("deaf", receiver, webhook_url=f"http://127.0.0.1:{free_port()}")
    with (
        RedisServer(tmp_path / "redis") as redis,
        serving(tmp_path / "heir", redis.url, receiver, test_timers=TIMERS, **deaf) as heir,
        serving(tmp_path / "doomed", redis.url, receiver, test_timers=TIMERS, **deaf) as doomed,
    ):
        api = Api(heir.url)
        Backend(api, "deaf").table()
        parties = [Backend(Api(doomed.url), "quiz").table(external_id=name) for name in (hanging, refused)]
        for party in parties:
            eventually(lambda party=party: receiver.hooks(party.id))
            party.start()
        doomed.kill()
        unanswered = Backend(api, "quiz").table(external_id=silent)
        eventually(lambda: receiver.hooks(unanswered.id))
        receiver.answers |= dict.fromkeys((hanging, refused, silent))

        for party in (*parties, unanswered):
            log = party.via(api).log()
            eventually(lambda it=party.id, log=log: receiver.events(it) == log, 3 * TAKE_OVER_SECONDS)
            first, repeat = receiver.hooks(party.id)[:2]
            assert (first.id, first.update["events"]) == (repeat.id, repeat.update["events"])
        assert PATIENCE_SECONDS <= repeat.at - first.at < 3 * PATIENCE_SECONDS
        assert "A webhook failed: NewConnectionError" in heir.log
        over.set()


def test_an_idle_server_with_a_webhook_runs_under_one_script_a_second_even_on_a_cluster(tmp_path, receiver):
    def scripts_run(deployment):
        stats = [node.client.info("commandstats") for node in deployment.primaries]
        sent = [it.get(f"cmdstat_{name}", {}) for it in stats for name in ("eval", "evalsha")]
        return sum(it.get("calls", 0) - it.get("failed_calls", 0) for it in sent)  # NOSCRIPT runs nothing

    def settled(deployment, server):
        nodes, api = deployment.primaries, Api(server.url)
        eventually(lambda: sum(len(node.client.client_list("pubsub")) for node in nodes) == 2, 60)
        party = Backend(api, "quiz").table()
        eventually(lambda: receiver.events(party.id))
        return api

    with (
        deployments.single(tmp_path) as single,
        deployments.cluster(tmp_path) as cluster,
        serving(tmp_path / "one", single.url, receiver, workers=2) as on_single,
        serving(tmp_path / "two", cluster.url, receiver, workers=2) as on_cluster,
    ):
        apis = settled(single, on_single), settled(cluster, on_cluster)
        time.sleep(4)  # for each worker's look at the change
        before = [scripts_run(it) for it in (single, cluster)]
        for _ in range(4):
            assert all(api.get("/metrics").is_success for api in apis)
            time.sleep(5)
        assert 0 < scripts_run(single) - before[0] < 20
        assert 0 < scripts_run(cluster) - before[1] < 20
