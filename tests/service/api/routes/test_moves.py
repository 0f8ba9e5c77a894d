from unittest.mock import ANY

import pytest

from tests.support.api import code
from tests.support.engine.story import DRINKING, STUD

pytestmark = pytest.mark.any_redis


def test_a_moves_reply_holds_the_events_that_it_caused(api):
    party = api.table().start("7H")
    before = party.view()["version"]
    update = party.act("Bo", "guess", guess="7")

    assert [(event["seq"] - before, event["text"]) for event in update["events"]] == [
        (1, "Bo guesses seven: right."),
        (2, "The card is 7♥."),
        (3, "Ann drinks 14."),
    ]
    assert update["events"][-1]["drank"] == {"seat": 0, "amount": 14}
    assert (update["next_after"], update["has_more"], update["reset"]) == (before + 3, False, False)
    assert update["table"]["waiting_for"] == [0]
    assert party.log()[-3:] == update["events"]


def test_a_move_is_checked_in_a_fixed_order_and_a_refusal_changes_nothing(api):
    party = api.table().start("7H")
    party.tokens["Stranger"] = "s1_" + "0" * 40
    party.act("Bo", "guess", key="used", guess="2")
    before = party.view()

    def attempt(who, action="guess", key="used", **body):
        return code(party.attempt(who, action, key, **body))

    assert attempt("Stranger", guess=True, if_version=1) == (422, "invalid_request")
    assert attempt("Stranger", guess="red", if_version=1) == (401, "unauthorized")
    assert attempt("Bo", guess="red", if_version=1) == (422, "idempotency_key_reused")
    assert attempt("Cy", "deal", if_version=1) == (409, "stale_version")
    assert attempt("Cy", "deal") == (409, "action_not_available")
    assert attempt("Cy", guess="red") == (409, "not_your_turn")
    assert attempt("Bo", key=None, guess="red") == (422, "illegal_move")
    assert party.view() == before
    assert party.act("Bo", "guess", guess="7", if_version=before["version"])["events"]


def test_a_refused_move_says_what_could_be_sent(api):
    party = api.table().start("7H")
    assert party.attempt("Bo", "bet").json()["actions"] == party.view("Bo")["actions"] != []
    assert party.attempt("Cy", "guess", guess="7").json()["actions"] == []


def test_only_the_dealer_and_the_host_deal(api):
    party = api.table().start("7H 8H")
    party.act("Bo", "guess", guess="7")
    buttons = [{"label": "Take the next card", "text": "deal"}]
    assert party.view("Host")["actions"] == [
        {"action": "deal", "prompt": "Take the next card", "inputs": [], "buttons": buttons, "turn": ANY}
    ]
    assert code(party.attempt("Bo", "deal")) == (409, "not_your_turn")
    assert code(party.attempt("Host", "deal", seat=1)) == (409, "not_your_turn")
    assert party.act("Ann", "deal")["table"]["you"]["cards"] == ["8H"]


def test_the_host_names_a_seat_only_when_several_could_act(api):
    party = api.table("Ann Bo", DRINKING).start("7C 7D 2C 2D 3C 3D 4C 4D", "7H")
    for guess in ["red", "black", "higher", "higher", "outside", "outside", "hearts", "hearts"]:
        party.act("Host", "guess", guess=guess)
    party.act("Host", "deal")
    assert party.act("Host", "flip")["table"]["waiting_for"] == [0, 1]

    assert code(party.attempt("Host", "give", drinks=[{"to": 0, "amount": 1}])) == (422, "invalid_request")
    party.act("Host", "give", seat=1, drinks=[{"to": 0, "amount": 1}])
    assert party.act("Host", "give", drinks=[{"to": 1, "amount": 1}])["table"]["waiting_for"] == []


@pytest.mark.parametrize(
    ("amount", "refusal"),
    [(9, "illegal_move"), (0, "illegal_move"), (-1, "invalid_request"), (2.5, "invalid_request")],
)
def test_a_stack_of_seven_cannot_raise_to_a_wrong_amount(api, amount, refusal):
    party = api.table(game=STUD, chips=[50, 50, 7], ante=0, betting="no_limit", table_cards=False)
    party.start("2C 3C 4C 5C 6C 7C AS 2D 3D").act("Bo", "bet")
    before = party.view()
    assert code(party.attempt("Cy", "raise", amount=amount)) == (422, refusal)
    assert party.view() == before


def test_abandoning_returns_the_wagers_and_counts_as_a_round(api):
    party = api.table(game=STUD)
    assert code(party.attempt("Host", "abandon")) == (409, "action_not_available")
    party.start().act("Host", "bet")
    update = party.act("Host", "abandon")
    assert [seat["chips"] for seat in update["table"]["seats"]] == [200, 200, 200]
    assert (update["table"]["status"], update["table"]["round"]) == ("finished", 1)
    assert update["events"][-1]["round_ended"]["reason"] == "abandoned"
    assert party.start().view()["dealer"] == 1
