"""A game that was written for the release, and that only some replicas have."""

import sys

import pytest

from tests.release.checkout import FOLDER, MARKS, PYTHON
from tests.release.replies import assert_kept
from tests.support.api import Api, code, ok
from tests.support.servers import RedisServer, Server
from tests.support.spec import Spec

pytestmark = [*MARKS, pytest.mark.usefixtures("release_server")]

HIGH_CARD = FOLDER / "tests/server/high_card.py"


def by_its_own_spec(server):
    return Api(server.url, spec=Spec(ok(Api(server.url).get("/openapi.json"))))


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
