"""Servers for one test file alone, whose Redis each test may empty and tamper with."""

import pytest
import redis

from tests.support.faults.harm import wait_until_ready
from tests.support.servers import ForkedServer


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("own"), rate_limits="off") as server:
        yield server


@pytest.fixture
def store(own):
    client = redis.Redis.from_url(own.redis_url)
    client.flushall()
    return client


@pytest.fixture(name="redis")
def emptied_redis(own_redis):
    own_redis.client.flushall()
    return own_redis.client


@pytest.fixture(scope="module")
def server_on_own_redis(tmp_path_factory, own_redis):
    with ForkedServer(tmp_path_factory.mktemp("mortal"), redis_url=own_redis.url) as server:
        yield server


@pytest.fixture
def mortal_server(server_on_own_redis, own_redis):
    """Running on an empty `own_redis`. A test may kill it and leave it dead."""
    server = server_on_own_redis
    own_redis.client.flushall()
    if server.process.poll() is not None:
        server.start()
    wait_until_ready(server)
    yield server
    assert "Traceback" not in server.log
