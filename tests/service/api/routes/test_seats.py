import re

import pytest

from tests.support.api import code, ok
from tests.support.engine.story import STUD

pytestmark = pytest.mark.any_redis


def change(party, who, seat, **body):
    return party.send(who, "PATCH", f"/seats/{seat}", body)


def test_a_join_code_is_easy_to_read_and_to_type(api):
    party = api.table()
    assert re.fullmatch("[2-9A-HJ-NP-Z]{6}", party.code)
    typed = f" {party.code[:3]}-{party.code[3:]} ".lower()
    seated = ok(api.post("/v1/join", {"code": typed, "name": " Di "}))
    assert (seated["seat"], seated["table"]["you"]["seat"]) == (3, 3)
    assert {"name": "Di", "hosted": False}.items() <= seated["table"]["seats"][3].items()
    for wrong in ("000000", "A", "ß", party.code + "2"):
        assert code(api.post("/v1/join", {"code": wrong, "name": "Di"})) == (404, "code_not_found")


def test_a_locked_table_admits_only_those_whom_the_host_adds(api):
    party = api.table(settings={"locked": True})
    assert code(api.post("/v1/join", {"code": party.code, "name": "Di"})) == (409, "table_locked")
    assert "token" in ok(party.send("Host", "POST", "/seats", {"name": "Di"}))
    assert "token" not in ok(party.send("Host", "POST", "/seats", {"name": "Robo", "bot": True}))


def test_a_latecomer_and_a_sitter_out_take_effect_from_the_next_round(api):
    party = api.table(game=STUD).start()
    party.join("Di")
    assert ok(change(party, "Bo", 1, sitting_out=True))["table"]["seats"][1]["status"] == "sitting_out"

    def dealt_in():
        return [player["seat"] for player in party.view()["state"][STUD]["players"]]

    assert dealt_in() == [1, 2, 0]
    party.act("Host", "abandon")
    party.start()
    assert dealt_in() == [3, 0, 2]


def test_chips_and_position_change_between_rounds(api):
    party = api.table()
    update = ok(change(party, "Host", 2, name="Cyrus", chips=500, position=0))
    assert [(seat["seat"], seat["name"], seat["chips"]) for seat in update["table"]["seats"]] == [
        (2, "Cyrus", 500),
        (0, "Ann", 200),
        (1, "Bo", 200),
    ]
    assert code(change(party, "Host", 2, position=3)) == (422, "invalid_request")

    assert party.start().view()["dealer"] == 2
    assert code(change(party, "Host", 2, chips=1)) == (409, "action_not_available")
    assert code(change(party, "Host", 2, position=1)) == (409, "action_not_available")
    assert len(ok(change(party, "Cy", 2, name="Cy", chips=500, position=0))["events"]) == 1


def test_a_leaver_keeps_a_line_in_the_ledger_and_loses_the_token(api):
    party = api.table().start("7H")
    party.act("Bo", "guess", guess="7")
    table = ok(party.send("Ann", "DELETE", "/seats/0"))["table"]

    assert (table["seats"][0]["status"], table["seats"][0]["drinks"], table["dealer"]) == ("left", 14, 1)
    assert (table["you"]["role"], "join_code" in table) == ("spectator", False)
    assert code(party.send("Ann", "GET")) == (401, "unauthorized")
    assert code(party.send("Host", "DELETE", "/seats/0")) == (404, "seat_not_found")
    assert code(party.send("Host", "GET", params={"seat": 0})) == (404, "seat_not_found")
    assert party.join("Ann")["seat"] == 3


def test_an_external_id_is_unique_among_those_present(api):
    party = api.table()
    party.join("Di", external_id=4242)
    again = party.send("Host", "POST", "/seats", {"name": "Di", "external_id": "4242"})
    assert code(again) == (409, "already_seated")
    ok(party.send("Di", "DELETE", "/seats/3"))
    assert party.join("Di", external_id="4242")["table"]["seats"][4]["external_id"] == "4242"


def test_a_new_token_kills_the_old_and_makes_the_seat_hosted_in_public(api):
    party = api.table()
    party.join("Di")
    issued = ok(party.send("Host", "POST", "/seats/3/token"))

    assert code(party.send("Di", "GET")) == (401, "unauthorized")
    assert ok(api.get(party.path, token=issued["token"]))["you"]["seat"] == issued["seat"] == 3
    assert party.view()["seats"][3]["hosted"]
    assert party.log()[-1]["token_replaced"] == {"seat": 3}


def test_a_table_holds_twenty_at_once_and_never_runs_out(api):
    party = api.table(" ".join(f"P{number}" for number in range(20)))
    newcomer = {"code": party.code, "name": "Late"}
    assert code(api.post("/v1/join", newcomer)) == (409, "table_full")
    for seat in range(80):
        ok(party.send("Host", "DELETE", f"/seats/{seat}"))
        assert ok(api.post("/v1/join", newcomer))["seat"] == seat + 20
    ok(party.send("Host", "DELETE", "/seats/99"))
    seats = ok(api.post("/v1/join", newcomer))["table"]["seats"]
    assert [seat["seat"] for seat in seats] == list(range(1, 101))
