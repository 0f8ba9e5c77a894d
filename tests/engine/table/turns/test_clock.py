"""The turn clock, pauses and automatic deals, with time as a number."""

import pytest

from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from tests.support.engine.story import DRINKING, STUD, Story, dealt

CLOCK = {"turn_seconds": 10}


def late(table):
    return [table.name(event.get("seat")) for event in table.happened("timed_out")]


def both_owe_a_drink(names="Ann Bo Cy", **settings):
    table = Story(names, DRINKING, settings=settings).start("7C 7D 8C 2C 2D 2S 3C 3D 3S 4C 4D 4S", "7H")
    guesses = ["red", "black", "red", *["higher"] * 3, *["outside"] * 3, *["hearts"] * 3]
    for guess in guesses:
        table.play(f"{table.waiting_for[0]} guesses {guess}")
    return table.play("Host deals", "Host flips")


def test_the_house_guesses_for_a_late_guesser_and_deals_for_a_late_dealer():
    table = dealt("Ann Bo Cy", deck="AH", settings=CLOCK)
    assert table.wait(9_999).events == []
    table.wait(1).wait(10_000)
    assert (late(table), table.waiting_for) == (["Bo", "Bo"], ["Ann"])
    assert table.wait(10_000).texts[0] == "Ann is out of time, so the house moves for them."
    assert (table.waiting_for, table.due) == (["Cy"], table.now + 10_000)


def test_a_late_stud_player_checks_if_possible_and_otherwise_folds_even_aces():
    table = dealt("Ann Bo Cy", STUD, deck="AS 2C 3C AH 4C 5C AD 6H 7H", table_cards=False, settings=CLOCK)
    assert table.wait(10_000).texts == ["Bo is out of time, so the house moves for them.", "Bo checks."]
    table.play("Cy bets", "Ann calls")
    assert table.wait(10_000).texts[:2] == ["Bo is out of time, so the house moves for them.", "Bo folds."]


def test_one_debtor_settling_gives_the_other_no_more_time():
    table = both_owe_a_drink(**CLOCK)
    table.wait(9_000).play("Ann gives Cy 1").wait(1_000)
    assert (late(table), table.waiting_for) == (["Bo"], [])


def test_everyone_who_is_late_is_moved_for_at_once_and_then_the_house_flips():
    table = both_owe_a_drink(**CLOCK).wait(10_000)
    assert late(table) == ["Ann", "Bo"]
    assert table.wait(10_000).texts[0] == "Time is up."


def test_a_bystanders_leaving_keeps_the_clock_but_the_guessers_restarts_it():
    table = dealt("Ann Bo Cy Di Eve", settings=CLOCK)
    deadline = table.due
    assert table.wait(4_000).play("Di leaves").due == deadline
    assert table.play("Bo leaves").due == deadline + 4_000


def test_a_dealer_who_leaves_while_a_deal_is_due_hands_over_a_fresh_clock():
    table = dealt("Ann Bo Cy", deck="7H", settings=CLOCK).play("Bo guesses 7")
    assert table.wait(9_000).play("Ann leaves").due == table.now + 10_000


def test_switching_the_clock_on_starts_it_and_other_settings_leave_it():
    table = dealt("Ann Bo").wait(60_000)
    assert table.due is None
    deadline = table.patch(settings=CLOCK).due
    assert deadline == table.now + 10_000
    assert table.wait(5_000).patch(settings={"unit": "sips"}).due == deadline


def test_a_move_that_beats_the_clocks_commit_stands():
    table = dealt("Ann Bo", deck="7H", settings=CLOCK)
    table.now += 11_000
    assert late(table.play("Bo guesses 7")) == []


def test_no_clock_runs_between_rounds():
    table = dealt("Ann Bo*", settings=CLOCK | {"pause_ms": 5}).play("Host abandons")
    assert (table.due, table.wait(10**9).events, "deadline" in table.view()) == (None, [], False)


def test_switching_on_auto_deal_makes_the_deal_that_is_due():
    table = dealt("Ann Bo Cy", deck="7H").play("Bo guesses 7")
    assert table.patch(settings={"auto_deal": True}).waiting_for == ["Cy"]


def test_switching_off_auto_deal_gives_the_dealer_a_whole_turn():
    table = dealt("Ann Bo", deck="7H", settings=CLOCK | {"auto_deal": True, "pause_ms": 60_000})
    table.play("Bo guesses 7").wait(30_000)
    assert table.patch(settings={"auto_deal": False}).due == table.now + 10_000


def test_a_paused_deal_waits_and_may_be_hurried():
    table = dealt("Ann Bo Cy", deck="7H 8H", settings={"auto_deal": True, "pause_ms": 800}).play(
        "Bo guesses 7"
    )
    assert table.wait(799).waiting_for == ["Ann"]
    assert table.wait(1).waiting_for == ["Cy"]
    assert table.play("Cy guesses 8", "Ann deals").due is None


def test_a_bot_deals_for_the_house_only_once_no_human_is_in_the_round():
    table = dealt("Ann Robo* Tin*", DRINKING)
    while table.waiting_for:
        (action,) = table.actions("Ann").values()
        table.play(
            f"Ann guesses {action['inputs'][0]['choices'][0]}"
            if action["action"] == "guess"
            else f"Ann gives Tin {action['amount']}"
        )
    assert (list(table.actions("Ann")), table.due) == (["deal"], None)
    assert table.change(changes.remove_seat, HOST, 0).state["phase"] != "questions"


def test_one_change_makes_at_most_a_hundred_automatic_moves_and_the_rest_are_due_at_once():
    table = dealt("A* B* C*", row="empty")
    assert (table.table.round.moves, table.due) == (100, table.now)
    assert (table.wait(0).status, table.due) == ("finished", None)


@pytest.mark.parametrize(
    ("turn", "outage", "left"), [(10, 60, 10), (60, 120, 15), (60, 50, 15), (60, 5, 55), (10, 1, 10)]
)
def test_after_an_outage_a_player_has_15_seconds_or_a_whole_turn_and_the_next_no_more_than_usual(
    turn, outage, left
):
    table = dealt("Ann Bo Cy", deck="AH", settings={"turn_seconds": turn}).outage(1000 * outage)
    assert (table.events, table.due) == ([], table.now + 1000 * left)
    assert table.wait(1000 * left - 1).events == []
    assert (late(table.wait(1)), table.due) == (["Bo"], table.now + 1000 * turn)
