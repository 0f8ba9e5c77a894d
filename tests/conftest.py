"""Two replicas on one Redis, shared by the whole run.

That Redis is the first replica's private one, unless TEST_REDIS_URL names another.
"""

import os

import pytest

pytest.register_assert_rewrite("tests.support", "tests.engine.invariants")

from tests.support.api import Api  # noqa: E402
from tests.support.servers import Server  # noqa: E402

# The whole run comes from one address. The limits have tests, and servers, of their own.
ROOMY = {"tables_per_minute": 10**6, "wrong_codes_per_minute": 10**6, "changes_per_minute": 10**6}


def _serve(folder, redis_url):
    with Server(folder, redis_url=redis_url, **ROOMY) as server:
        yield server
    assert '"level":"error"' not in server.log


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    yield from _serve(tmp_path_factory.mktemp("one"), os.environ.get("TEST_REDIS_URL"))


@pytest.fixture(scope="session")
def replica(tmp_path_factory, server):
    yield from _serve(tmp_path_factory.mktemp("two"), server.redis_url)


@pytest.fixture(scope="session")
def api(server):
    return Api(server.url)


@pytest.fixture(scope="session")
def other_api(replica):
    return Api(replica.url)


@pytest.fixture(scope="session")
def both_apis(server, replica):
    return Api(server.url, replica.url)
