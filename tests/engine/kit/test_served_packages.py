"""Games that arrive by the entry-point group: their routes, their spec, their options and their upgrades."""

from random import Random

import pytest
from openapi_spec_validator import validate

from tests.support.api import by_its_own_spec, code, ok
from tests.support.games.packages import with_games
from tests.support.servers import ForkedServer, eventually
from tests.support.spec import committed_spec, target


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    games = {
        "gadgets": "tests.support.games.gadgets:GADGETS",
        "high_card": "tests.support.games.high_card:HIGH_CARD",
    }
    with ForkedServer(folder, with_games(folder, **games), rate_limits="off") as server:
        yield server
    assert '"level":"error"' not in server.log


@pytest.fixture(scope="module")
def api(host):
    return by_its_own_spec(host)


def schemas(spec):
    return spec.document["components"]["schemas"]


def test_a_game_with_only_the_required_hooks_is_served(api):
    party = api.table("Ann Bo Robo*", "high_card", penalty=5).start("3H KS 9D")
    assert party.view("Bo")["actions"][0]["inputs"] == []
    assert [seat["drinks"] for seat in party.play_out(Random(0))["seats"]] == [0, 5, 0]


def test_the_spec_is_valid_and_no_package_takes_a_name_that_is_in_use(api):
    validate(api.spec.document)
    ours, theirs = schemas(committed_spec()), schemas(api.spec)
    for name, schema in ours.items():
        assert theirs[name].get("properties", {}).keys() >= schema.get("properties", {}).keys(), name
    assert theirs["Question"] == ours["Question"]
    assert theirs["Problem"] == ours["Problem"]
    assert target(theirs["GadgetsRules"]["properties"]["opener"]) == "GadgetsQuestion"
    assert target(theirs["Event"]["properties"]["problem"]) == "GadgetsProblem"


def test_a_move_named_like_a_core_operation_gets_an_id_of_its_own(api):
    paths = api.spec.document["paths"]
    assert paths["/v1/tables/{table_id}"]["get"]["operationId"] == "getTable"
    assert paths["/v1/tables/{table_id}/hum"]["post"]["operationId"] == "getTableMove"


def test_a_new_place_and_a_new_ending_are_in_the_spec(api):
    place = schemas(api.spec)["CardsMoved"]["properties"]["to_place"]
    assert "shelf" in place["x-extensible-enum"]
    assert "`shelf`: where shown cards go." in place["description"]
    assert "shelf_full" in schemas(api.spec)["RoundEnded"]["properties"]["reason"]["x-extensible-enum"]


def test_a_silent_move_is_stored_and_private_things_reach_only_their_seat(api):
    party = api.table("Ann Bo", "gadgets").start("2C 3C")
    assert [event["type"] for event in party.act("Ann", "hum")["events"]] == ["move_made"]
    assert party.view()["state"]["gadgets"]["hums"] == 1
    mine = party.view("Bo")
    assert mine["you"]["state"] == {"gadgets": {"pin": 987_651}}
    assert mine["actions"][0]["inputs"] == [{"field": "card", "kind": "choice", "choices": ["2C", "3C"]}]
    for who in (None, "Host", "Ann"):
        text = party.send(who, "GET").text
        assert '"2C"' not in text
        assert '"pin":987651' not in text
    assert party.act("Bo", "wish", to=0, times=2, what="Luck")["events"][0]["problem"] == {"what": "Luck"}


def test_the_server_keeps_a_games_timer(api):
    party = api.table("Ann Bo", "gadgets", bell_seconds=1).start()
    assert party.act("Ann", "knock")["table"]["state"]["gadgets"]["rung"] == []
    eventually(lambda: "rung" not in party.view()["state"]["gadgets"])


def test_a_list_or_a_shape_is_replaced_whole_and_inner_options_are_merged(api):
    rude = {"words": "Well?", "tone": "rude"}
    party = api.table("Ann Bo", "gadgets", lucky=[1, 2], opener=rude, questions=[rude], limits={"low": 2})
    party.patch(rules={"gadgets": {"lucky": [3], "opener": {"words": "So?"}, "limits": {"high": 9}}})
    assert party.view()["rules"]["gadgets"] == {
        "bell_seconds": 3,
        "lucky": [3],
        "opener": {"words": "So?"},
        "questions": [rude],
        "limits": {"low": 2, "high": 9},
    }
    party.patch(rules={"gadgets": {"lucky": None, "limits": {"low": None}}})
    rules = party.view()["rules"]["gadgets"]
    assert (rules["lucky"], rules["limits"]) == ([7], {"low": 1, "high": 9})


def test_an_empty_list_is_a_value_only_where_the_default_has_entries(api):
    party = api.table("Ann Bo", "gadgets", questions=[{"words": "So?"}])
    rules = party.patch(rules={"gadgets": {"lucky": [], "questions": []}})["table"]["rules"]["gadgets"]
    assert (rules["lucky"], rules["questions"]) == ([], [{"words": "So?"}])


def test_reset_reaches_inner_options_and_takes_a_shape_whole(api):
    party = api.table("Ann Bo", "gadgets", opener={"words": "So?"}, limits={"low": 2, "high": 9})
    rules = party.patch(reset=["limits.low", "opener"])["table"]["rules"]["gadgets"]
    assert (rules["opener"], rules["limits"]) == ({"words": "Why?"}, {"low": 1, "high": 9})
    assert code(party.send("Host", "PATCH", "", {"reset": ["opener.words"]})) == (422, "invalid_request")


@pytest.mark.parametrize(
    ("rules", "field"),
    [
        ({"lucky": [1, 14]}, "lucky[1]"),
        ({"lucky": 7}, "lucky"),
        ({"questions": [{"words": "Why?", "tone": "odd"}]}, "questions[0].tone"),
        ({"opener": {}}, "opener.words"),
        ({"limits": {"low": 6}}, "limits.low"),
    ],
)
def test_a_wrong_value_inside_an_option_is_refused_by_its_path(api, rules, field):
    response = api.post("/v1/tables", {"game": "gadgets", "rules": {"gadgets": rules}})
    assert code(response) == (422, "invalid_request")
    assert [error["field"] for error in response.json()["errors"]] == [f"rules.gadgets.{field}"]


def test_the_list_of_games_says_enough_to_draw_a_form_for_lists_and_shapes(api):
    (game,) = (game for game in ok(api.get("/v1/games"))["games"] if game["id"] == "gadgets")
    options = {option["name"]: option for option in game["options"]}
    lucky = options["lucky"]["array"]
    assert (lucky["min_items"], lucky["max_items"], lucky["default_json"]) == (0, 3, "[7]")
    assert lucky["item"]["integer"] == {"min": 1, "max": 13}
    words, tone = options["questions"]["array"]["item"]["object"]["options"]
    assert (words["required"], words["string"]["max_length"]) == (True, 20)
    assert tone["string"] == {"default": "kind", "choices": ["kind", "rude"]}
    words, _ = options["opener"]["object"]["options"]
    assert (words.get("required"), words["string"]["default"]) == (True, "Why?")
    assert [it["integer"]["default"] for it in options["limits"]["object"]["options"]] == [1, 5]


def test_a_newer_version_of_a_game_upgrades_a_table_once_and_the_older_then_answers_503(tmp_path, host, api):
    party = api.table("Ann Bo", "gadgets", bell_seconds=5).start()
    party.act("Ann", "hum")
    newer = with_games(tmp_path, gadgets="tests.support.games.gadgets:NEXT_VERSION")
    with ForkedServer(tmp_path, newer, redis_url=host.redis_url, rate_limits="off") as server:
        upgraded = party.via(by_its_own_spec(server))
        assert upgraded.view()["state"]["gadgets"]["hums"] == 100
        assert party.view()["state"]["gadgets"]["hums"] == 1, "reading writes nothing"
        upgraded.act("Ann", "hum")
        table = upgraded.view()
        assert (table["state"]["gadgets"]["hums"], table["rules"]["gadgets"]["bell_seconds"]) == (101, 15)
        assert party.send(None, "GET").status_code == party.attempt("Ann", "hum").status_code == 503
        assert upgraded.view() == table
        assert api.table("Ann Bo", "high_card").via(upgraded.api).send(None, "GET").status_code == 503
