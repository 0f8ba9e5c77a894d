"""A game that was written for the release, and that only some replicas have."""

import sys

import pytest

from tests.release.support.checkout import FOLDER, MARKS, PYTHON
from tests.support.api import Api, by_its_own_spec, code
from tests.support.replies import assert_kept
from tests.support.servers import RedisServer, Server

pytestmark = [*MARKS, pytest.mark.usefixtures("release_server")]

HIGH_CARD = FOLDER / "tests/server/high_card.py"


def test_a_round_from_the_release_plays_on_where_the_game_is_and_is_a_503_elsewhere(tmp_path):
    with (
        RedisServer(tmp_path) as store,
        Server(tmp_path / "old", [PYTHON, HIGH_CARD], redis_url=store.url) as release,
        Server(tmp_path / "new", [sys.executable, HIGH_CARD], redis_url=store.url) as today,
        Server(tmp_path / "plain", redis_url=store.url) as without,
    ):
        party = by_its_own_spec(release).table("Ann Bo Robo*", "high_card", penalty=5).start("3H KS 9D")
        drawn = party.act("Bo", "draw", key="k")
        assert code(party.via(Api(without.url)).send("Host", "GET")) == (503, "store_unavailable")

        party = party.via(by_its_own_spec(today))
        assert_kept(drawn, party.act("Bo", "draw", key="k"))
        table = party.act("Ann", "draw")["table"]

    assert table["status"] == "finished"
    assert table["state"] == {"high_card": {"drawn": ["3H", "KS", "9D"]}}
    assert [seat["drinks"] for seat in table["seats"]] == [0, 5, 0]
