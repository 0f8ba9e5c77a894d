"""Claims over time, and in games with other kinds of secret. Tokens are in tests/service/referee."""

import pytest
from msgspec.structs import replace

from croupier_engine.refusal import Refusal
from croupier_engine.table import changes
from croupier_engine.table.state.callers import SPECTATOR
from croupier_engine.table.state.requests import ClaimAnswer, JoinRequest
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.refusals import refused
from tests.support.engine.story import Story, dealt

FRIENDS = {"friends": True}


def claim(table, name):
    return table.change(changes.join, JoinRequest(table.table.join_code, name, resume=True))


def answer(table, who, name, allow=True):
    return table.change(changes.answer_claim, table.caller(who), table.seat(name), ClaimAnswer(allow))


def friends(names="Ann Bo Cy", game=HOLDEM, **settings):
    return Story(names, game, settings=FRIENDS | settings)


def test_a_claim_that_nobody_answers_lapses_after_two_minutes():
    table = claim(friends(), "Cy")
    assert table.due == table.now + 120_000
    assert table.wait(119_999).view()["claims"]
    assert "claims" not in table.wait(1).view()
    assert (len(table.happened("claim_lapsed")), table.due) == (1, None)
    assert refused(answer, table, "Cy", "Cy") == "action_not_available"


def test_a_claim_can_still_be_answered_for_15_seconds_after_an_outage():
    table = claim(friends(), "Cy").outage(600_000)
    assert table.due == table.now + 15_000
    assert table.wait(14_999).view()["claims"]
    assert "claims" not in table.wait(1).view()


def test_a_claim_neither_stops_nor_restarts_the_turn_clock():
    table = friends(turn_seconds=30).start()
    deadline = table.view()["deadline"]
    assert answer(claim(table.wait(10_000), "Ann"), "Bo", "Ann").view()["deadline"] == deadline


def test_an_allowed_claim_does_not_lapse_and_a_clock_brings_it_to_effect():
    table = answer(claim(friends().start(), "Ann"), "Bo", "Ann").wait(3_600_000)
    assert (table.view()["claims"][0]["allowed"], table.happened("seat_resumed")) == (True, [])
    table.patch(settings={"turn_seconds": 5}).wait(5000)
    assert (table.happened("seat_resumed"), table.status) == ([{"seat": 0}], "playing")
    assert table.view("Ann")["you"]["cards"] == []


def test_it_takes_effect_between_two_cards_that_are_dealt_in_one_change():
    table = answer(
        claim(dealt("Ann Bo", deck="7H 9C", settings=FRIENDS | {"auto_deal": True}), "Ann"), "Bo", "Ann"
    )
    assert table.happened("seat_resumed") == []
    assert table.play("Bo guesses 7").happened("seat_resumed") == [{"seat": 0}]
    assert table.view("Ann")["you"]["cards"] == ["9C"]


def test_cards_are_withheld_from_a_returner_only_until_the_seat_is_dealt_afresh():
    table = answer(claim(friends("Ann Bo", "fuck_the_dealer", auto_deal=True), "Ann"), "Bo", "Ann").start(
        "7H 9C"
    )
    returner = replace(SPECTATOR, displaced=table.table.displaced[0].number)
    table.change(changes.answer_claim, returner, 0, ClaimAnswer(False))
    assert table.view("Ann")["you"]["cards"] == []
    assert table.play("Bo guesses 7").view("Ann")["you"]["cards"] == ["9C"]


def test_a_seat_is_claimed_five_times_in_ten_minutes_or_until_the_code_changes():
    table = friends()
    for _ in range(5):
        answer(claim(table, "Cy"), "Cy", "Cy", allow=False).wait(1000)
    with pytest.raises(Refusal) as too_many:
        claim(table, "Cy")
    assert (too_many.value.code, too_many.value.seconds) == ("too_many_claims", 596)
    assert claim(table.wait(595_000), "Cy").view()["claims"]
    assert refused(claim, table, "Cy") == "too_many_claims"
    assert claim(table.change(changes.change_code, table.caller("Bo"), "FEDCBA"), "Cy").texts


def test_a_table_is_claimed_twenty_times_and_its_marks_all_differ():
    table = friends("A B C D E")
    for name in "ABCD" * 5:
        claim(table, name)
    assert len({it["mark"] for it in table.view()["claims"]}) == 20
    assert refused(claim, table, "E") == "too_many_claims"


def test_moving_between_ones_own_devices_is_never_too_often():
    table = friends()
    for _ in range(30):
        answer(claim(table, "Cy"), "Cy", "Cy")
    assert len(table.happened("seat_resumed")) == 30


def test_a_thief_cannot_push_out_the_first_owners_right_by_displacing_themselves():
    table = answer(claim(friends(), "Cy"), "Bo", "Cy")
    (first,) = table.table.displaced
    for _ in range(20):
        answer(claim(table.wait(600_000), "Cy"), "Bo", "Cy")
    assert (table.table.displaced[0], len(table.table.displaced)) == (first, 8)


def test_claims_go_with_their_seat():
    table = claim(answer(claim(friends(), "Cy"), "Bo", "Cy"), "Cy").play("Cy leaves")
    assert not {"claims", "reclaimable"} & table.view().keys()
    assert table.due is None
