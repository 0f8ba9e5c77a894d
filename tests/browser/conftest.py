"""One Chromium for the whole run. A console error or a CSP violation fails the test that caused it."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

pytest.register_assert_rewrite("tests.browser.screen")

from tests.browser.support.phone import Phone  # noqa: E402
from tests.browser.support.relay import Relay  # noqa: E402
from tests.browser.support.scenes import stacked  # noqa: E402
from tests.browser.support.screen import DESKTOP, HOME_NETWORK_NAME, PHONE, Screen  # noqa: E402
from tests.support.api import Api, Party  # noqa: E402

# The headless shell builds no browser window for each device, which is most of a short test's work.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SETTLING = "addEventListener('DOMContentLoaded', () => document.body?.style.setProperty('--settling', %d))"


@pytest.fixture(scope="session")
def chromium():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    assert program, "Put Chromium on PATH, or use ./run browser."
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def device(chromium, server):
    """Makes browser contexts, which share no storage: one for each person's device."""
    screens = []

    def new(size=DESKTOP, origin=server.url, settling=0, kind=Screen, **options):
        """`settling` is how many milliseconds a new button ignores taps, or None for the page's own."""
        context = chromium.new_context(viewport=size, **{"reduced_motion": "reduce"} | options)
        if settling is not None:
            context.add_init_script(SETTLING % settling)
        context.set_default_timeout(30_000)
        screens.append(kind(context.new_page(), origin))
        return screens[-1]

    yield new
    complaints = [complaint for screen in screens for complaint in screen.complaints()]
    for screen in screens:
        screen.page.context.close()
    assert complaints == []


@pytest.fixture
def phone(device):
    """Makes phones that have the page's own guard on taps, and whose time passes only when a test says."""

    def new(**options):
        return device(PHONE, settling=None, kind=Phone, has_touch=True, is_mobile=True, **options)

    return new


@pytest.fixture(autouse=True)
def whole_decks(monkeypatch):
    """Under the cards that a test names, every deck is in the same order at every run."""
    start = Party.start
    monkeypatch.setattr(Party, "start", lambda party, *tops, **body: start(party, *stacked(*tops), **body))


@pytest.fixture
def relay(server):
    with Relay(server.port) as relay:
        yield relay


@pytest.fixture(scope="session")
def quick_api(server):
    """Setting the scenes takes thousands of moves, and checking each against the spec is slow."""
    return Api(server.url, spec=SimpleNamespace(check=lambda response: None))
