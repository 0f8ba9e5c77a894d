import pytest

from tests.browser.support.phone import Phone
from tests.browser.support.screen import PHONE


@pytest.fixture
def phone(device):
    """Makes phones that have the page's own guard on taps, and whose time passes only when a test says."""

    def new(**options):
        return device(PHONE, settling=None, kind=Phone, has_touch=True, is_mobile=True, **options)

    return new
