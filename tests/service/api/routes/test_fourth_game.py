import sys
from pathlib import Path
from random import Random

from openapi_spec_validator import validate

from tests.support.api import Api, by_its_own_spec, code, ok
from tests.support.games import high_card
from tests.support.servers import Server
from tests.support.spec import Spec

WITH_HIGH_CARD = (sys.executable, high_card.__file__)


def test_a_game_that_is_only_registered_is_in_the_spec_and_plays_over_http(tmp_path):
    with Server(tmp_path, WITH_HIGH_CARD) as server:
        document = ok(Api(server.url).get("/openapi.json"))
        validate(document)
        assert {"HighCardRules", "HighCardState", "CameLast"} <= document["components"]["schemas"].keys()
        assert document["paths"]["/v1/tables/{table_id}/draw"]["post"]["operationId"] == "drawCard"

        api = Api(server.url, spec=Spec(document))
        assert ok(api.get("/v1/games/high_card"))["options"][0]["integer"] == {
            "min": 1,
            "max": 9,
            "default": 2,
        }
        party = api.table("Ann Bo Robo*", "high_card", penalty=5).start("3H KS 9D")
        assert code(party.attempt("Ann", "draw")) == (409, "not_your_turn")
        table = party.play_out(Random(0))

    assert table["state"] == {"high_card": {"drawn": ["3H", "KS", "9D"]}}
    assert [seat["drinks"] for seat in table["seats"]] == [0, 5, 0]


def test_a_move_can_have_the_name_of_a_later_read(tmp_path):
    source = Path(high_card.__file__).read_text().replace('"draw"', '"layout"')
    (tmp_path / "game.py").write_text(source)
    with Server(tmp_path, (sys.executable, str(tmp_path / "game.py"))) as server:
        api = by_its_own_spec(server)
        party = api.table("Ann Bo", "high_card").start("3H KS")
        assert party.act("Bo", "layout")["table"]["state"] == {"high_card": {"drawn": ["3H"]}}
        assert [it["cards"] for it in ok(party.send(None, "GET", "/layout"))["areas"]] == [["3H"]]
