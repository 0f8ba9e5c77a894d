import pytest

from croupier_engine import GAMES


@pytest.fixture(autouse=True)
def _registry_restored():
    """These tests register games, which no other test should meet."""
    before = dict(GAMES)
    yield
    GAMES.clear()
    GAMES.update(before)
