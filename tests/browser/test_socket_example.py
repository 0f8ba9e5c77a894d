"""The manual's `sit`."""

import pytest

from tests.support.faults.proxy import Proxy
from tests.support.manual import blocks
from tests.support.servers import eventually

pytestmark = pytest.mark.browser


def test_the_manuals_socket_plays_outlasts_a_lost_reply_and_ends_with_its_token(server, api, chromium):
    _, sit = blocks("docs/guides/following.md", "js")
    party = api.table().start("6H", dealer=0)
    with Proxy(server.port) as proxy, chromium.new_page() as page:
        page.goto(f"http://127.0.0.1:{proxy.port}/healthz")
        start = f"""window.seen = [];
            window.move = sit(location.origin, '{party.id}', '{party.tokens["Bo"]}',
              (update) => seen.push(...update.events), (problem) => window.ended = problem.code);"""
        page.add_script_tag(content=sit + start)
        assert page.evaluate("move('deal').catch((problem) => problem.code)") == "action_not_available"

        lost = proxy.lose_reply(b"\x81")  # with which a text frame begins
        assert page.evaluate("move('guess', {guess: '2'})") == party.view()["version"]
        assert lost.is_set()
        assert page.evaluate("seen") == party.log()
        assert party.count("guessed") == 1

        party.send("Host", "DELETE", "/seats/1")
        assert eventually(lambda: page.evaluate("window.ended")) == "unauthorized"
