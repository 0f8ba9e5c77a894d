"""The 32 shards on a Cluster: where they lie, how to spread them, and what it costs to watch them."""

import re
import subprocess
import time

import pytest
from redis.crc import key_slot

from croupier.redis import keys
from tests.stack import deployments
from tests.support.api import Api
from tests.support.faults.audit import audit
from tests.support.faults.crowd import UNLIMITED, Crowd
from tests.support.faults.harm import readiness
from tests.support.faults.proxy import Proxy
from tests.support.redis_page import PAGE, grant
from tests.support.servers import CROUPIER, Server, environment, eventually

SLOTS = {shard: key_slot(keys.deadlines(shard).encode()) for shard in keys.SHARDS}


def test_the_page_lists_each_shards_slot():
    rows = re.findall(r"^\| `([\w ]+)` \| ([\d, ]+) \|$", PAGE, re.MULTILINE)
    listed = [zip(shards.split(), map(int, slots.split(",")), strict=True) for shards, slots in rows]
    assert {shard: slot for row in listed for shard, slot in row} == SLOTS


def test_the_pages_ranges_cover_every_slot_and_share_the_shards_evenly():
    rows = re.findall(r"^\| (\d) \| ([\d, -]+) \|$", PAGE, re.MULTILINE)
    assert rows
    for primaries, text in rows:
        ranges = [range(int(first), int(last) + 1) for first, last in re.findall(r"(\d+)-(\d+)", text)]
        assert [slot for span in ranges for slot in span] == list(range(16384))
        shares = [sum(slot in span for slot in SLOTS.values()) for span in ranges]
        assert (len(shares), max(shares) - min(shares) <= 1) == (int(primaries), True)


def spread(url):
    (name,) = re.findall(r"^CROUPIER_REDIS_URL=\S+ croupier (\S+)$", PAGE, re.MULTILINE)
    command = [*CROUPIER, name]
    return subprocess.run(
        command, env=environment(redis_url=url), capture_output=True, text=True, timeout=120
    )


def shards_on(node):
    return {name.split("{")[1][0] for name in node.client.scan_iter("croupier:*:table:*", 1000)}


@pytest.mark.stack
def test_six_primaries_get_even_shares_under_play(tmp_path):
    equal = [(16384 * number // 6, 16384 * (number + 1) // 6 - 1) for number in range(6)]
    with deployments.cluster(tmp_path, slots=equal) as cluster:
        for node in cluster.primaries:
            grant(node.client)
        url = re.sub("//.*@", "//croupier:swordfish@", cluster.url)
        with Server(tmp_path / "server", redis_url=url, **UNLIMITED) as server:
            api, parties = Api(server.url), {}
            while len(parties) < 32:
                party = api.table()
                parties[party.code[0]] = party
            assert sorted(len(shards_on(node)) for node in cluster.primaries) == [0, 2, 6, 8, 8, 8]

            refused = spread(url)
            assert (refused.returncode, "Traceback" in refused.stderr) == (1, False)
            with Crowd(server.url, tables=6) as crowd:
                crowd.plays_on()
                ran = spread(cluster.url)
                crowd.plays_on()
            audit(crowd)
            assert ran.returncode == 0, ran.stderr
            assert sorted(len(shards_on(node)) for node in cluster.primaries) == [5, 5, 5, 5, 6, 6]
            assert all(party.view()["version"] == 4 for party in parties.values())
            assert spread(cluster.url).stdout == ran.stdout
    assert not deployments.leaks(refused.stderr + ran.stdout)


def scripts_run(nodes):
    stats = [node.client.info("commandstats") for node in nodes]
    return sum(
        stat.get(f"cmdstat_{name}", {}).get("calls", 0) for stat in stats for name in ("eval", "evalsha")
    )


@pytest.mark.stack
def test_an_idle_cluster_runs_under_one_script_a_second_and_a_probe_one_a_primary(tmp_path):
    with (
        deployments.cluster(tmp_path) as cluster,
        Server(tmp_path, redis_url=cluster.url, workers=4) as server,
    ):
        nodes = cluster.primaries
        eventually(lambda: sum(len(node.client.client_list("pubsub")) for node in nodes) == 4, 60)
        time.sleep(2)
        before = scripts_run(nodes)
        time.sleep(15)
        assert 0 < scripts_run(nodes) - before < 15

        before = scripts_run(nodes)
        assert {readiness(server) for _ in range(20)} == {200}
        assert 3 * 20 <= scripts_run(nodes) - before < 4 * 20


@pytest.mark.stack
def test_the_sweep_comes_to_every_shard_of_a_cluster_that_passes_for_one_server(tmp_path):
    """Some rented ones do. They refuse a script whose keys lie in different slots."""

    def disguise(reply):
        return reply.replace(b"_mode:cluster", b"_mode:unknown")

    with (
        deployments.cluster(tmp_path, slots=[(0, 16383)]) as cluster,
        Proxy(cluster.primaries[0].port, disguise) as rented,
    ):
        (node,) = cluster.primaries
        url = cluster.url.replace("+cluster", "").replace(node.address, f"127.0.0.1:{rented.port}")
        with Server(tmp_path, redis_url=url) as server:
            eventually(lambda: node.client.client_list("pubsub"))
            time.sleep(3)
            for shard in keys.SHARDS:
                node.client.zadd(keys.deadlines(shard), {keys.new_table_id(shard): 1})
            eventually(lambda: node.client.dbsize() == 0, 3 * 64)
    assert '"level":"warning"' not in server.log
