"""The main paths in Firefox and WebKit."""

import json
import shutil

import pytest

from tests.browser.support.firefox import started_firefox
from tests.browser.support.scenes import SCENES, seating
from tests.browser.support.screen import FAULTS, PHONES
from tests.browser.support.webkit import started_webkit
from tests.support.engine.story import STUD

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module", params=[started_firefox, started_webkit], ids=["firefox", "webkit"])
def browser(request, tmp_path_factory):
    if request.param is started_webkit and not shutil.which("apt-get"):
        pytest.skip("WebKit's driver comes from Debian's packages")
    with request.param(tmp_path_factory.mktemp("profile")) as browser:
        yield browser
        browser.visit("about:blank")
        assert browser.errors == []


def test_a_table_is_opened_shared_and_played_with_a_peek(server, browser):
    browser.resize(390, 720)
    browser.visit(server.url)
    browser.type("textarea", "Ann\ue006Bo")
    browser.tap("button", "Open the table")
    browser.tap(".bar button", "Invite")
    browser.until("document.querySelector('dialog .qr path')?.getAttribute('d')")
    browser.tap("button", "Close")
    browser.tap("[data-action=start]")
    browser.tap(".peek")
    # On a slow machine the cards may come too late, and one asks again.
    while not (card := browser.value("document.querySelector('.peeked .card')?.dataset.card")):
        browser.tap("button", "I am Ann")
        browser.until("document.querySelector('.peeked, .peeking .problem') !== null")
    browser.tap("button", "Close")
    browser.tap(f".choice[value='{card[:-1]}']")
    browser.until("document.querySelector('.reminder')?.textContent.includes('Ann drinks')")


def test_a_player_joins_follows_the_socket_and_bets(api, relay, browser):
    party = api.table("Ann Bo Cy Dee Eli Fay", STUD, betting="no_limit")
    browser.resize(390, 720)
    browser.visit(f"{relay.url}/play#join={party.code}")
    browser.type("[name=name]", "Gus")
    browser.tap("button", "Join")
    browser.until("document.querySelector('[data-live=true]') !== null")
    party.start("2C 3C 4C  2D 3D 4D 5D 6D 7D 8D  2H 3H 4H 5H 6H 7H 8H  2S 3S 4S 5S 6S AS 8S")
    browser.until("document.querySelector('.amount') !== null")
    assert "101 Switching Protocols" in relay.received
    own = browser.value("[...document.querySelectorAll('.private .card')].map(it => it.dataset.card)")
    assert own == ["7D", "7H"]

    browser.tap(".all-in")

    browser.until("document.querySelector('.own').textContent.includes('All in')")
    browser.visit("about:blank")


def test_every_game_at_its_fullest_fits_every_phone(quick_api, server, browser):
    found = []
    browser.visit(f"{server.url}/play")
    for scene, most in SCENES.items():
        party, name = scene(seating(quick_api, most), most)
        seat = party.seats[name]
        saved = json.dumps([{"id": party.id, "as": str(seat), "token": party.tokens[name], "seat": seat}])
        browser.value(f"localStorage.setItem('croupier.memberships', {saved!r})")
        browser.value(f"location.hash = 'table={party.id}&as={seat}'")
        browser.until(f"""document.querySelector('[data-key="{party.id}"][data-live=true]') !== null""")
        for size in PHONES:
            browser.resize(*size)
            found += [f"{scene.__name__} at {size}: {fault}" for fault in browser.value(f"({FAULTS})()")]
    assert not found, "\n".join(found)
