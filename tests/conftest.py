"""Two servers on one Redis, shared by the whole run.

That Redis is the first server's private one, unless TEST_REDIS_URL names another. They serve two apps:
`alpha` has two keys, and `beta` has a webhook.
"""

import gc
import os
import secrets

import pytest

pytest.register_assert_rewrite("tests.support")

from croupier_engine import GAMES, register  # noqa: E402
from tests.support.api import Api  # noqa: E402
from tests.support.apps import Backend, declared  # noqa: E402
from tests.support.games.parlour import GAME as PARLOUR  # noqa: E402
from tests.support.receiver import Receiver  # noqa: E402
from tests.support.servers import ForkedServer, RedisServer  # noqa: E402

# The whole run comes from one address. The limits have tests, and servers, of their own.
ROOMY = {"tables_per_minute": 10**6, "wrong_codes_per_minute": 10**6, "changes_per_minute": 10**6}
ROOMY["stored_kb_per_minute"] = 10**6
# Several runs may share a Redis, and must not share an app.
ALPHA, BETA = (f"{name}_{secrets.token_hex(4)}" for name in ("alpha", "beta"))

# `./run test` hands out whole files in this order, and then the rest. Long files go first, with some that
# never wait among those that mostly do. The engine's are short, so they fill the end of the run.
LONGEST_FIRST = (
    "tests/conformance/",
    "tests/service/server/",
    "tests/service/referee/test_hidden_cards.py",
    "tests/service/clock/",
    "tests/service/api/http/",
    "tests/service/redis/",
    "tests/service/following/",
    "tests/faults/",
    "tests/service/health/",
    "tests/docs/",
    "tests/service/store/",
    "tests/service/apps/",
    "tests/service/monitoring/",
    "tests/service/",
    "tests/engine/kit/",
    "tests/engine/poker/",
)

gc.set_threshold(50_000)  # as in the server: the usual collections take time and find almost nothing


def pytest_collection_modifyitems(items):
    def place(item):
        return next(
            (n for n, it in enumerate(LONGEST_FIRST) if item.nodeid.startswith(it)), len(LONGEST_FIRST)
        )

    items.sort(key=place)
    gc.freeze()


def _serve(folder, redis_url, receiver):
    apps = declared(ALPHA) | declared(BETA, receiver)
    with ForkedServer(folder, redis_url=redis_url, **ROOMY, **apps) as server:
        yield server
    assert '"level":"error"' not in server.log


@pytest.fixture(scope="module")
def own_redis(tmp_path_factory):
    """For one test file alone."""
    with RedisServer(tmp_path_factory.mktemp("redis"), appendfsync="always") as redis:
        yield redis


@pytest.fixture(scope="module")
def quiz_server(tmp_path_factory, own_redis, receiver):
    """On that Redis, with an app `quiz` that has a webhook."""
    with ForkedServer(
        tmp_path_factory.mktemp("quiz"), redis_url=own_redis.url, **declared("quiz", receiver)
    ) as server:
        yield server


@pytest.fixture(scope="session")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="session")
def server(tmp_path_factory, receiver):
    yield from _serve(tmp_path_factory.mktemp("one"), os.environ.get("TEST_REDIS_URL"), receiver)


@pytest.fixture(scope="session")
def other_server(tmp_path_factory, server, receiver):
    yield from _serve(tmp_path_factory.mktemp("two"), server.redis_url, receiver)


@pytest.fixture(scope="session")
def api(server):
    return Api(server.url)


@pytest.fixture(scope="session")
def other_api(other_server):
    return Api(other_server.url)


@pytest.fixture(scope="session")
def both_apis(server, other_server):
    return Api(server.url, other_server.url)


@pytest.fixture(scope="session")
def alpha(both_apis):
    return Backend(both_apis, ALPHA)


@pytest.fixture(scope="session")
def beta(both_apis):
    return Backend(both_apis, BETA)


@pytest.fixture
def parlour():
    """Registered only for one test, since others go through every game."""
    register(PARLOUR)
    yield
    del GAMES[PARLOUR.id]


@pytest.fixture(scope="session")
def strict_server(tmp_path_factory):
    """With an API key, low limits, and a Redis that a test may write to."""
    limits = {"changes_per_minute": 6, "wrong_codes_per_minute": 1}
    with ForkedServer(
        tmp_path_factory.mktemp("strict"), api_keys="a-key-for-these-tests-only", **limits
    ) as server:
        yield server


@pytest.fixture
def registry_restored():
    """For tests that register games, which no other test should meet."""
    before = dict(GAMES)
    yield
    GAMES.clear()
    GAMES.update(before)
