"""A table's finished rounds."""

from random import Random

import pytest
from pokerkit import HandHistory

from tests.support.api import code, ok
from tests.support.engine.story import DEALER, STUD
from tests.support.history import check_history

pytestmark = pytest.mark.any_redis


def rounds(party, who=None, **query):
    return ok(party.send(who, "GET", "/rounds", params=query))


def test_each_finished_round_agrees_with_the_log(both_apis):
    party = both_apis.table(game=STUD).start()
    assert rounds(party) == {"rounds": []}
    party.play_out(Random(1))
    party.patch(game=DEALER)
    party.start("7H").act("Bo", "guess", guess="7")
    party.act("Host", "abandon")
    ok(party.send("Host", "PATCH", "/seats/0", {"name": "Renamed"}))
    listed = rounds(party.start())["rounds"]
    assert [it["round_ended"]["game"] for it in party.log() if "round_ended" in it] == [STUD, DEALER]

    assert [(past["round"], past["game"]) for past in listed] == [(2, DEALER), (1, STUD)]
    assert listed[0]["results"][0] == {"seat": 0, "name": "Ann", "drinks": 14, "chips": 0, "points": 0}
    check_history(party)


def test_an_external_id_is_only_for_the_host_and_that_seat(api):
    party = api.table("")
    for name in ("Ann", "Bo"):
        party.join(name, external_id=name.lower())
    party.start().act("Host", "abandon")

    def seen_by(who):
        return [result.get("external_id") for result in rounds(party, who)["rounds"][0]["results"]]

    assert [seen_by(who) for who in ("Host", "Bo", None)] == [["ann", "bo"], [None, "bo"], [None, None]]
    assert code(api.get(f"{party.path}/rounds", token="h_wrong")) == (401, "unauthorized")


def test_rounds_come_in_pages_that_a_new_round_does_not_shift(api):
    party = api.table()
    for _ in range(5):
        party.start().act("Host", "abandon")
    first = rounds(party, limit=2)
    party.start().act("Host", "abandon")
    rest = rounds(party, limit=3, cursor=first["next_cursor"])
    assert [past["round"] for past in first["rounds"] + rest["rounds"]] == [5, 4, 3, 2, 1]
    assert "next_cursor" not in rest
    assert code(party.send(None, "GET", "/rounds", params={"cursor": "-1"})) == (422, "invalid_request")


def test_a_round_that_cannot_be_exported_says_why(api):
    party = api.table(game=STUD).start()
    party.act("Host", "abandon")
    party.start()
    refusals = [party.send(None, "GET", f"/rounds/{number}/phh") for number in (1, 2, 3, 0)]
    assert [code(refusal) for refusal in refusals] == [(409, "not_exportable")] * 2 + [
        (404, "round_not_found")
    ] * 2
    assert STUD in refusals[0].json()["detail"]
    assert "still being played" in refusals[1].json()["detail"]


def test_a_hand_of_holdem_is_exported_with_no_card_that_was_not_shown(both_apis):
    party = both_apis.table(game="texas_holdem").start("AS KS QS AH KH QH")
    party.act("Host", "raise", amount=6)
    party.act("Host", "fold")
    stacks = [seat["chips"] for seat in party.act("Host", "fold")["table"]["seats"]]
    text = party.send("Ann", "GET", "/rounds/1/phh").text
    assert text.count("????") == 3
    assert list(HandHistory.loads(text))[-1].stacks == stacks[1:] + stacks[:1]

    party.patch(rules={"texas_holdem": {"betting": "pot_limit"}})
    for action in ("start", "fold", "fold"):
        party.act("Host", action)
    assert "limit" in party.send(None, "GET", "/rounds/2/phh").json()["detail"]
