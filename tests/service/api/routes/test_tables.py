from datetime import UTC, datetime, timedelta

import pytest

from tests.support.api import code, ok
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.kings_cup import KINGS
from tests.support.engine.story import DEALER, DRINKING, STUD

pytestmark = pytest.mark.any_redis


def test_a_new_table_has_its_seats_tokens_and_defaults(api):
    players = [{"name": "Ann"}, {"name": "Robo", "bot": True}, {"name": "Cy", "chips": 7}]
    response = api.post("/v1/tables", {"game": DEALER, "players": players})
    created, table = response.json(), response.json()["table"]

    assert response.status_code == 201
    assert [entry["seat"] for entry in created["seat_tokens"]] == [0, 2]
    assert (table["status"], table["round"], table["version"], table["state"]) == ("waiting", 0, 4, {})
    assert table["seats"][1] == {
        **{"seat": 1, "name": "Robo", "label": "Robo", "status": "in"},
        **{"hosted": False, "bot": True, "drinks": 0, "chips": 200, "points": 0},
        **{"bought": 200, "net": 0},
    }
    assert (table["seats"][2]["hosted"], table["seats"][2]["chips"]) == (True, 7)
    assert table["rules"] == {DEALER: {"row": "from_deck", "ace": "low", "stumps_in_a_row": False}}
    assert table["settings"] == {
        **{"auto_deal": False, "shared_control": False, "pause_ms": 0, "unit": "drinks"},
        **{"starting_chips": 200, "locked": False, "test": False},
        **{"language": "en", "unit_one": "", "store_titles": False},
        **{"friends": False, "max_seats": 20, "fill_with_bots": False},
        **{"keep_seats": False, "takebacks": False, "app_only": False, "free_idle_seats": False},
    }
    assert table["you"] == {"role": "host", "cards": []}
    assert table["actions"] == [
        {
            **{"action": "start", "prompt": "Start a round", "inputs": [], "turn": "r1"},
            "buttons": [{"label": "Start a round", "text": "start"}],
        }
    ]
    lifetime = datetime.fromisoformat(table["expires_at"]) - datetime.now(UTC)
    assert round(lifetime / timedelta(days=1), 1) == 7


def test_start_is_listed_only_with_a_playable_number_of_seats(api):
    few, many = api.table("Ann Bo", STUD), api.table("A B C D E F G H", STUD)
    assert few.view("Host")["actions"] == []
    assert code(few.attempt("Host", "start")) == (409, "not_enough_players")
    assert [action["action"] for action in many.view("Host")["actions"]] == ["start"]
    assert many.start().view()["seats"][7].items() >= {"status": "sitting_out", "waiting": True}.items()


def test_a_patch_merges_and_null_restores_a_default(api):
    party = api.table(game=STUD, settings={"unit": "sips", "max_drinks": 3}, ante=5, max_raises=1)
    update = party.patch(settings={"max_drinks": None, "locked": True}, rules={STUD: {"ante": None}})
    settings, rules = update["table"]["settings"], update["table"]["rules"][STUD]

    assert (settings["unit"], settings["locked"], "max_drinks" in settings) == ("sips", True, False)
    assert (rules["ante"], rules["max_raises"]) == (1, 1)
    assert [event["text"] for event in update["events"]] == [
        "New rules for The Good, the Bad and the Ugly stud: ante set to 1.",
        "New settings: max drinks unset and locked on.",
    ]
    assert party.patch(rules={STUD: None})["table"]["rules"][STUD]["max_raises"] == 3
    assert party.patch(settings=None)["table"]["settings"] == api.table().view()["settings"]


def test_a_table_remembers_its_rules_for_each_game(api):
    party = api.table(ace="high")
    party.patch(rules={DRINKING: {"bus_length": 2}})
    assert party.patch(game=DRINKING)["table"]["rules"][DRINKING]["bus_length"] == 2
    assert party.patch(game=DEALER)["table"]["rules"][DEALER]["ace"] == "high"


def test_game_and_rules_wait_for_the_end_of_the_round_unless_sent_unchanged(api):
    party = api.table().start()
    before = party.view("Host")
    for change in ({"game": STUD}, {"rules": {DEALER: {"ace": "high"}}, "settings": {"locked": True}}):
        assert code(party.send("Host", "PATCH", "", change)) == (409, "action_not_available")

    same = party.patch(game=DEALER, rules=before["rules"], settings=before["settings"])
    assert (same["events"], same["table"], same["next_after"]) == ([], before, before["version"])


def test_rules_that_clash_are_refused_naming_both(api):
    refusal = api.table(game=STUD).send("Host", "PATCH", "", {"rules": {STUD: {"small_bet": 9}}})
    assert code(refusal) == (422, "invalid_request")
    assert refusal.json()["errors"] == [
        {"field": f"rules.{STUD}.big_bet", "detail": "big_bet (4) must be at least small_bet (9)."}
    ]


def test_only_a_table_created_for_tests_takes_a_stack(api):
    party = api.table(settings={"test": False})
    assert code(party.send("Host", "PATCH", "", {"settings": {"test": True}})) == (422, "invalid_request")
    assert code(party.start().attempt("Host", "start", stack=[["7H"]])) == (422, "invalid_request")
    assert code(api.table().attempt("Host", "start", stack=[["7H", "7h"]])) == (422, "invalid_request")


def test_a_deleted_table_is_gone_with_its_code(api):
    party = api.table()
    assert party.send("Host", "DELETE").status_code == 204
    assert code(party.send("Host", "GET")) == (404, "table_not_found")
    assert code(api.post("/v1/join", {"code": party.code, "name": "Di"})) == (404, "code_not_found")


@pytest.mark.parametrize("table_id", ["nope", "a" * 26, "{a}" + "a" * 23, "é" * 26, "a" * 3000])
def test_an_unknown_table_is_not_found(api, table_id):
    assert code(api.get(f"/v1/tables/{table_id}")) == (404, "table_not_found")


def test_the_list_of_games_has_what_a_form_needs(api):
    games = {game["id"]: game for game in ok(api.get("/v1/games"))["games"]}
    assert {name: (game["min_players"], game["max_players"]) for name, game in games.items()} == {
        DEALER: (2, 12),
        DRINKING: (2, 12),
        STUD: (3, 7),
        KINGS: (2, 20),
        HOLDEM: (2, 10),
        "president": (3, 8),
        "cheat": (3, 8),
        "hearts": (4, 4),
    }
    assert [games[it]["scores"] for it in (KINGS, HOLDEM, "president")] == [
        ["drinks"],
        ["chips"],
        ["drinks", "points"],
    ]
    assert games["hearts"]["store_title"] == "Hearts"
    assert "fuck" not in games[DEALER]["store_title"].lower()
    assert ok(api.get("/v1/games/Fuck-the-Dealer")) == games[DEALER]
    assert code(api.get("/v1/games/snap")) == (404, "game_not_found")
    options = {option["name"]: option[option["type"]] for option in games[STUD]["options"]}
    assert options["betting_rounds"] == {"min": 5, "max": 8, "choices": [5, 6, 8], "default": 5}
    assert options["ugly_kills"] == {"default": "up_cards", "choices": ["up_cards", "any_card"]}
    assert options["heads_up"] == {"default": False}


def test_every_listed_default_and_bound_is_the_real_one(api):
    listing = ok(api.get("/v1/games"))
    for game in listing["games"]:
        table = ok(api.post("/v1/tables", {"game": game["id"]}))["table"]
        for options, filled, wrap in (
            (
                game["options"],
                table["rules"][game["id"]],
                lambda given, name=game["id"]: {"rules": {name: given}},
            ),
            (listing["settings"], table["settings"], lambda given: {"settings": given}),
        ):
            for option in options:
                details = option[option["type"]]
                assert filled.get(option["name"]) == details.get("default")
                for beyond in (details["min"] - 1, details["max"] + 1) if "min" in details else ():
                    refusal = api.post("/v1/tables", {"game": game["id"], **wrap({option["name"]: beyond})})
                    assert refusal.json()["errors"][0]["field"].endswith(option["name"])
