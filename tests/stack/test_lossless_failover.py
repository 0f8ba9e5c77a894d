"""A primary that dies cut off from its replica takes no acknowledged move."""

import re
import time
from functools import partial

import pytest

from croupier.admin.spread import spread
from croupier.redis.topology import Topology
from tests.stack import deployments
from tests.stack.deployments import table_on
from tests.support.api import Api, code
from tests.support.faults.audit import audit, check_table, read_log
from tests.support.faults.crowd import UNLIMITED, Crowd
from tests.support.faults.harm import wait_until_ready
from tests.support.redis_page import grant
from tests.support.servers import Server, eventually

pytestmark = pytest.mark.stack

LOPSIDED = [(0, 15000), (15001, 15200), (15201, 16383)]  # the primary that dies has 30 of the 32 shards


@pytest.mark.parametrize(
    "deploy",
    [deployments.sentinel, partial(deployments.cluster, replicas=True, slots=LOPSIDED)],
    ids=["sentinel", "cluster"],
)
@pytest.mark.parametrize("strictly", [None, 1], ids=["default", "strict"])
def test_no_acknowledged_move_is_lost_when_a_primary_is_cut_off_and_then_killed(tmp_path, deploy, strictly):
    with (
        deploy(tmp_path, proxied=True) as deployment,
        Server(tmp_path, redis_url=deployment.url, wait_replicas=strictly, **UNLIMITED) as server,
    ):
        primary, replica = deployment.primaries[0], deployment.replicas[0]

        def names_it(sentinel):
            return sentinel.client.sentinel_get_master_addr_by_name("cards")[1] == replica.port

        wait_until_ready(server)
        party = table_on(Api(server.url)).start("6H", dealer=0)
        with Crowd(server.url, tables=6) as crowd:
            crowd.plays_on()
            kept = party.act("Bo", "guess", "first", guess="2")["events"]
            primary.proxy.sever_replication()
            assert code(party.attempt("Bo", "guess", "second", guess="3")) == (503, "store_unavailable")
            time.sleep(1)
            assert party.log()[-len(kept) :] == kept
            primary.kill()
            eventually(lambda: replica.is_primary and all(map(names_it, deployment.sentinels)), 60)

            if strictly:  # changes go on once the new primary has a replica of its own
                assert code(party.attempt("Bo", "guess", "second", guess="3")) == (503, "store_unavailable")
                primary.proxy.sever_replication(False)
                primary.start()
            eventually(
                lambda: party.attempt("Bo", "guess", "second", guess="3").is_success, 60 if strictly else 9
            )
            assert party.act("Bo", "guess", "first", guess="2")["events"] == kept
            assert party.count("guessed") == 2
            crowd.plays_on()
        assert crowd.counts["retries"]
        for account in crowd.accounts:
            log, table = read_log(crowd, account)
            account.streamed = log  # a stream may have shown a commit that was never acknowledged
            check_table(account, log, table)
    assert '"level":"error"' not in server.log


def test_waiting_follows_moved_slots_and_a_planned_failover(tmp_path):
    with deployments.cluster(tmp_path, replicas=True) as cluster:
        for node in (*cluster.primaries, *cluster.replicas):
            grant(node.client)
        url = re.sub("//.*@", "//croupier:swordfish@", cluster.url)
        with Server(tmp_path, redis_url=url, wait_replicas=1, **UNLIMITED) as server:
            with Crowd(server.url, tables=6, events=40) as crowd:
                crowd.plays_on()
                spread(Topology(cluster.url))
                wait_until_ready(server)
                crowd.plays_on()
                cluster.replicas[1].client.execute_command("CLUSTER", "FAILOVER")
                eventually(lambda: cluster.replicas[1].is_primary, 30)
                crowd.plays_on(10)
                wait_until_ready(server)
                api = Api(server.url)
                assert len({api.table().code[0] for _ in range(100)}) > 16
            audit(crowd)
