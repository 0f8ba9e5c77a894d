import pytest

from tests.release.support.releases import LAST, RELEASES


@pytest.fixture(scope="session", autouse=True)
def last_release_installed():
    LAST.install("server")


@pytest.fixture(scope="module", params=RELEASES, ids=str)
def release(request):
    """Each release in turn, ready to start."""
    return request.param.install("server")
