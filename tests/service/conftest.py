"""A server for one test file alone, whose Redis each test may empty and tamper with."""

import pytest
import redis

from tests.support.servers import Server


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("own"), rate_limits="off") as server:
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
