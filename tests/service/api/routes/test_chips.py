"""Rebuys, the settlement, and getting one's own line back, over HTTP."""

import pytest

from tests.support.api import code, ok
from tests.support.apps import unique
from tests.support.engine.holdem import HOLDEM

pytestmark = pytest.mark.any_redis


def totals(party, seat):
    line = party.view()["seats"][seat]
    return line["bought"], line["chips"], line["net"]


def rebuy(party, who, seat, add, key=None):
    return party.send(who, "POST", f"/seats/{seat}/chips", {"add": add}, key=key)


def bo_has_left_two_down(api, **settings):
    party = api.table("Ann", HOLDEM, settings=settings)
    party.join("Bo")
    party.start(dealer=0).act("Ann", "raise")
    ok(party.send("Bo", "DELETE", "/seats/1"))
    return party


def test_a_rebuy_that_is_sent_twice_happens_once_even_across_the_end_of_a_hand(api):
    party, key = api.table("Ann Bo", HOLDEM).start(dealer=0), unique()
    first = ok(rebuy(party, "Host", 1, 150, key))
    assert first["table"]["seats"][1]["pending_chips"] == 150
    party.act("Ann", "fold")
    assert ok(rebuy(party, "Host", 1, 150, key))["events"] == first["events"]
    assert totals(party, 1) == (350, 351, 1)
    for seat, add in ((0, 150), (1, 151)):
        assert code(rebuy(party, "Host", seat, add, key)) == (422, "idempotency_key_reused")


def test_only_the_host_sells_chips_unless_the_table_is_among_friends(api):
    strangers, friends = (api.table(game=HOLDEM, settings={"friends": it}) for it in (False, True))
    assert code(rebuy(strangers, "Bo", 1, 5)) == (403, "forbidden")
    assert code(rebuy(friends, None, 1, 5)) == (401, "unauthorized")
    assert code(rebuy(friends, "Bo", 7, 5)) == (404, "seat_not_found")
    ok(rebuy(friends, "Bo", 2, " 5 "))
    assert friends.log()[-1]["text"] == "Cy buys 5 chips, and now has 205."


@pytest.mark.parametrize("add", [0, -1, 2.5, "lots", "1,000", True, None, [5], 10**12, 10**30])
def test_a_bad_amount_is_refused_by_name_and_changes_nothing(api, add):
    party = api.table(game=HOLDEM)
    refused = rebuy(party, "Host", 0, add)
    assert (code(refused), refused.json()["errors"][0]["field"]) == ((422, "invalid_request"), "add")
    assert party.view()["version"] == party.created["table"]["version"]


def test_anyone_can_read_the_settlement_in_the_tables_language(api):
    party = bo_has_left_two_down(api, language="de")
    assert ok(party.send(None, "GET", "/settlement")) == {
        "transfers": [{"from_seat": 1, "to_seat": 0, "amount": 2, "text": "Bo zahlt 2 Chips an Ann."}],
        "text": "Ann ist 2 Chips im Plus und Bo ist 2 Chips im Minus.\nBo zahlt 2 Chips an Ann.",
    }
    assert code(party.send("Bo", "GET", "/settlement")) == (401, "unauthorized")


def test_a_leavers_token_gets_their_line_back_once_and_opens_nothing_else(api):
    party, key = bo_has_left_two_down(api), unique()
    old = party.tokens["Bo"]
    ok(party.send("Host", "POST", "/join_code"))
    assert code(api.post("/v1/join", {"code": party.code, "name": "Bo"}, token=old)) == (
        404,
        "code_not_found",
    )
    party.code = party.view("Host")["join_code"]

    back = party.join("Bo", key, old)
    assert (back["seat"], totals(party, 1), party.view("Bo")["you"]["seat"]) == (1, (200, 198, -2), 1)
    assert party.join("Bo", key, old)["token"] == back["token"] != old
    assert code(api.get(party.path, token=old)) == (401, "unauthorized")
    ok(party.send("Bo", "DELETE", "/seats/1"))
    assert party.join("Bo", token=old)["seat"] == 2
    assert party.join("Bo", token=back["token"])["seat"] == 1


def test_a_name_alone_or_a_token_that_is_made_up_gets_a_new_line(api):
    party = bo_has_left_two_down(api)
    assert [party.join("Bo", token=it)["seat"] for it in (None, "s1_" + "0" * 40)] == [2, 3]
    assert code(party.send("Host", "POST", "/seats", {"name": "Bo", "seat": 1})) == (422, "invalid_request")


def test_a_leavers_token_is_no_way_round_a_ban_or_into_an_external_id(api):
    party = api.table("", HOLDEM)
    old = party.join("Bo", external_id="bo")["token"]
    ok(party.send("Host", "DELETE", "/seats/0", params={"ban": True}))
    body = {"code": party.code, "name": "Bo", "external_id": "bo"}
    assert code(api.post("/v1/join", body, token=old)) == (403, "banned")
    assert party.join("Bo", token=old)["seat"] == 1


def test_whoever_comes_back_in_the_hand_that_they_left_sees_none_of_its_cards(api):
    party = api.table(game=HOLDEM).start(dealer=0)
    ok(party.send("Cy", "DELETE", "/seats/2"))
    table = party.join("Cy", token=party.tokens["Cy"])["table"]
    assert (table["you"], table["actions"]) == ({"role": "player", "seat": 2, "cards": []}, [])
    assert totals(party, 2) == (200, 198, 0)


def test_the_history_marks_a_rematch_at_once_and_on_every_page(api):
    party = api.table("Ann Bo", HOLDEM)

    def marks(**query):
        return [it.get("rematch") for it in ok(party.send(None, "GET", "/rounds", params=query))["rounds"]]

    for _ in range(2):
        party.start().act("Host", "fold")
    party.act("Host", "rematch", chips=True)
    party.act("Host", "rematch", drinks=True)
    assert marks() == [["drinks", "chips"], None]
    party.start()
    assert marks() == [["drinks", "chips"], None]
    party.act("Host", "fold")
    assert marks() == [None, ["drinks", "chips"], None]
    assert marks(cursor="2", limit=1) == [["drinks", "chips"]]
