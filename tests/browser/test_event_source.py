"""The manual's `watch`, for spectators' pages."""

import pytest

from tests.support.api import Api
from tests.support.manual import blocks
from tests.support.servers import Server, eventually

pytestmark = pytest.mark.browser


def test_the_manuals_event_source_outlasts_a_refusal_and_misses_nothing(tmp_path, chromium):
    watch, _ = blocks("docs/guides/following.md", "js")
    with Server(tmp_path, max_spectator_streams=1) as server, chromium.new_page() as page:
        party = Api(server.url).table()
        page.goto(f"{server.url}/healthz")
        with party.stream():
            start = f"window.seen = []; watch('{party.path}', (update) => seen.push(...update.events));"
            page.add_script_tag(content=watch + start)
            eventually(lambda: '"code":"too_many_streams"' in server.log)
            party.start()
        eventually(lambda: page.evaluate("seen") == party.log(), seconds=3 * 5)
        party.act("Host", "abandon")
        eventually(lambda: page.evaluate("seen") == party.log())
