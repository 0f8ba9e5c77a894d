import pytest

from tests.release.support import checkout


@pytest.fixture(scope="session", autouse=True)
def release_files():
    checkout.prepare("files")


@pytest.fixture(scope="session")
def release_server(release_files):
    """Makes `checkout.old_server` ready to start."""
    checkout.prepare("server")


@pytest.fixture(scope="session")
def release_clients(release_files):
    checkout.prepare("clients")
