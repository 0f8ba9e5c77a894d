"""One Chromium for the whole run. A console error or a CSP violation fails the test that caused it."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

pytest.register_assert_rewrite("tests.browser.screen")

from tests.browser.relay import Relay  # noqa: E402
from tests.browser.screen import DESKTOP, HOME_NETWORK_NAME, Screen  # noqa: E402

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert program, "Put Chromium on PATH, or use ./run browser."
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def device(chromium, server):
    """Makes browser contexts, which share no storage: one for each person's device."""
    screens = []

    def new(size=DESKTOP, origin=server.url, **options):
        context = chromium.new_context(viewport=size, reduced_motion="reduce", **options)
        context.set_default_timeout(15_000)
        screens.append(Screen(context.new_page(), origin))
        return screens[-1]

    yield new
    complaints = [complaint for screen in screens for complaint in screen.complaints()]
    for screen in screens:
        screen.page.context.close()
    assert complaints == []


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        yield relay
