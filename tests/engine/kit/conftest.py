import pytest


@pytest.fixture(autouse=True)
def _registers_games(registry_restored):
    """Any test here may."""
