"""The tests marked `any_redis` again, with nothing changed but the Redis URL."""

import os
import subprocess
import sys

import pytest

from tests.stack import deployments
from tests.support.servers import ROOT

pytestmark = [pytest.mark.stack, pytest.mark.timeout(900)]


def pass_api_tests(folder, deployment, *options, **variables):
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "tests/service",
            "tests/docs",
            "-q",
            "-m",
            "any_redis and not long",
            f"--basetemp={folder}/run",
            *options,
        ],
        cwd=ROOT,
        env=os.environ | {"TEST_REDIS_URL": deployment.url} | variables,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-8000:] + run.stderr
    logs = [log.read_text() for log in folder.glob("run/**/server.log")]
    assert logs
    assert not any(map(deployments.leaks, logs))


def holds_tables(node, database=0):
    return node.client.info("keyspace")[f"db{database}"]["keys"] > 10


def test_the_api_tests_pass_on_valkey(tmp_path):
    with deployments.single(tmp_path, program="valkey-server") as valkey:
        pass_api_tests(tmp_path, valkey, "-n", "3")
        assert holds_tables(valkey.primaries[0])


def test_the_api_tests_pass_over_tls_with_a_password(tmp_path):
    with deployments.single(tmp_path, certificate=deployments.make_certificate(tmp_path)) as secure:
        pass_api_tests(tmp_path, secure, "-n", "3")
        assert holds_tables(secure.primaries[0])


def test_the_api_tests_pass_on_a_cluster_of_three_primaries(tmp_path):
    with deployments.cluster(tmp_path) as cluster:
        pass_api_tests(tmp_path, cluster, "-n", "3")
        assert all(map(holds_tables, cluster.primaries))


def test_the_api_tests_pass_on_sentinel_with_a_failover_half_way(tmp_path):
    with deployments.sentinel(tmp_path) as sentinel:
        (primary,), (replica,) = sentinel.primaries, sentinel.replicas
        pass_api_tests(
            tmp_path, sentinel, "-p", "tests.stack.midway", TEST_PRIMARY_PID=str(primary.process.pid)
        )
        assert replica.is_primary
        assert holds_tables(replica, database=2)
