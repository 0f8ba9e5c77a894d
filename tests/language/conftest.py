import pytest

from croupier_engine import GAMES, register
from tests.language.parlour import GAME
from tests.support.servers import Server


@pytest.fixture
def parlour():
    """Registered only for one test, since others go through every game."""
    register(GAME)
    yield
    del GAMES[GAME.id]


@pytest.fixture(scope="session")
def strict_server(tmp_path_factory):
    """With an API key, low limits, and a Redis that a test may write to."""
    limits = {"changes_per_minute": 6, "wrong_codes_per_minute": 1}
    with Server(tmp_path_factory.mktemp("strict"), api_keys="a-key-for-these-tests-only", **limits) as server:
        yield server
