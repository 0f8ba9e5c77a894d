"""Undoing a move, and putting a score right."""

import pytest

from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import JoinRequest, RematchRequest, Say, SeatChanges, Undo
from tests.support.engine.kings_cup import circle, meaning
from tests.support.engine.refusals import refused
from tests.support.engine.story import DRINKING, STUD, Story, dealt
from tests.support.engine.stud import stud

ON = {"takebacks": True}


def undo(table, name, **more):
    return table.act(table.caller(name), Undo(**more))


def as_played(table, name):
    view = table.view(name)
    return view | {"version": 0, "actions": [action | {"turn": ""} for action in view["actions"]]}


def test_a_bet_is_put_back_and_the_log_only_grows():
    table = stud(settings=ON, betting="no_limit")
    before, bet_at = as_played(table, "Ann"), table.table.version + 1
    assert table.play("Ann bets 50").actions("Ann")["undo"]["optional"]
    assert table.waiting_for == ["Bo"]
    assert undo(table, "Ann").texts == ["Ann takes this back: Ann bets 50."]
    assert as_played(table, "Ann") == before
    assert table.happened("move_undone") == [
        {
            "seat": 0,
            "action": "bet",
            "first_seq": bet_at,
            "last_seq": bet_at,
            "totals": [{"seat": 0, "drinks": 0, "chips": 199, "points": 0}],
        }
    ]
    assert refused(undo, table, "Ann") == "action_not_available"


def test_drinks_that_were_given_to_the_wrong_person_come_off():
    table = dealt("Ann Bo Cy", DRINKING, deck="5H", settings=ON).play("Ann guesses red", "Ann gives Bo 1")
    assert table.act(table.caller("Ann"), Say("undo")).drinks == {}
    assert (
        table.play("Ann gives Cy 1", "Host abandons").happened("round_ended")[0]["results"][1]["drinks"] == 0
    )


def test_only_the_mover_may_undo_and_only_with_the_setting():
    table = stud(settings=ON).play("Ann checks")
    assert (refused(undo, table, "Bo"), "undo" in table.actions("Host")) == ("not_your_turn", True)
    assert refused(undo, stud().play("Ann checks"), "Ann") == "action_not_available"


@pytest.mark.parametrize(
    "table",
    [
        lambda: dealt("Ann Bo", deck="7H", settings=ON).play("Bo guesses 2"),
        lambda: dealt("Ann Bo", deck="7H", settings=ON).play("Bo guesses 7", "Ann deals"),
        lambda: dealt("Ann Bo", DRINKING, settings=ON).play("Ann guesses red"),
        lambda: stud(settings=ON).play("Ann folds"),
        lambda: stud(settings=ON | {"auto_deal": True}).play("Ann checks", "Bo checks", "Cy checks"),
        lambda: stud(settings=ON | {"turn_seconds": 1}).wait(1000),
    ],
    ids=["a hint", "a deal", "a card", "a fold", "a check that brings a deal", "the house's move"],
)
def test_nothing_is_undone_after(table):
    assert "undo" not in table().actions("Host")


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda table: table.change(changes.join, JoinRequest("ABCDEF", "Di")),
        lambda table: table.change(changes.change_seat, HOST, 2, SeatChanges(name="Cyd")),
        lambda table: table.play("Cy leaves"),
        lambda table: table.play("Bo checks"),
    ],
    ids=["a join", "a rename", "a leaver", "a move"],
)
def test_any_other_change_ends_the_chance(meanwhile):
    assert "undo" not in meanwhile(stud(settings=ON).play("Ann checks")).actions("Ann")


def test_a_request_that_changes_nothing_leaves_the_chance():
    assert "undo" in stud(settings=ON).play("Ann checks").patch(settings=ON).actions("Ann")


def test_undoing_wins_no_time():
    table = stud(settings=ON | {"turn_seconds": 10})
    deadline = table.due
    assert undo(table.wait(4000).play("Ann bets").wait(4000), "Ann").due == deadline
    table.play("Ann bets").now += 9000  # and the clock has yet to look
    assert undo(table, "Ann").texts[1:] == ["Ann is out of time, so the house moves for them.", "Ann checks."]


def test_the_chance_ends_with_the_movers_own_time_and_the_next_seats_clock_runs_on():
    table = stud(settings=ON | {"turn_seconds": 10}).wait(8000).play("Ann bets")
    before = table.view("Bo")
    assert "undo" in table.wait(1999).actions("Ann")
    assert table.wait(1).texts == ["Ann's move now stands."]
    assert refused(undo, table, "Ann") == "action_not_available"
    assert [table.view("Bo")[it] for it in ("deadline", "actions")] == [before["deadline"], before["actions"]]


def test_a_chance_that_has_gone_leaves_no_deadline_behind():
    table = stud(settings=ON | {"turn_seconds": 10}).wait(8000).play("Ann bets")
    assert table.change(changes.change_seat, HOST, 2, SeatChanges(name="Cyd")).due == table.now + 10_000


@pytest.mark.parametrize("what", ["you", "mate", "rhyme"])
def test_naming_the_wrong_player_in_kings_cup_can_be_undone(what):
    table = circle("Ann Bo Cy", "2H", settings=ON, cards=meaning(what, "2")).flip()
    before = as_played(table, "Ann")
    assert as_played(undo(table.play("Ann gives Cy 1"), "Ann"), "Ann") == before


def test_an_old_undo_button_never_takes_back_a_later_move():
    table = stud(settings=ON)
    bet = table.actions("Ann")["bet"]["turn"]
    old = table.play("Ann bets").actions("Ann")["undo"]["turn"]
    assert undo(table, "Ann", if_turn=old).actions("Ann")["bet"]["turn"] != bet
    assert refused(undo, table.play("Ann checks"), "Ann", if_turn=old) == "stale_turn"


def test_a_corrected_score_is_no_part_of_the_rounds_result():
    table = dealt("Ann Bo", deck="7H").play("Bo guesses 7")
    table.change(changes.change_seat, HOST, 0, SeatChanges(drinks=3)).play("Host abandons")
    assert (table.drinks, table.happened("round_ended")[0]["results"][0]["drinks"]) == ({"Ann": 3}, 14)
    assert (
        refused(table.change, changes.change_seat, table.caller("Ann"), 0, SeatChanges(drinks=0))
        == "forbidden"
    )


@pytest.mark.parametrize(
    ("afresh", "drinks", "chips"),
    [({"drinks": True}, {}, [5, 9]), ({"chips": True}, {"Ann": 14}, [200, 200])],
)
def test_a_rematch_starts_afresh_only_what_it_names_and_only_between_rounds(afresh, drinks, chips):
    table = Story("Ann Bo", chips=[5, 9]).start("7H").play("Bo guesses 7")
    assert refused(table.change, changes.rematch, HOST, RematchRequest(**afresh)) == "action_not_available"
    assert (
        refused(table.play("Bo leaves").change, changes.rematch, HOST, RematchRequest()) == "invalid_request"
    )
    table.change(changes.rematch, HOST, RematchRequest(**afresh))
    assert (table.drinks, table.chips) == (drinks, chips)


def test_a_bots_answer_in_the_same_change_ends_the_chance():
    table = dealt("Robo* Ann", STUD, deck="AS 2C AH 3D AD 7H", table_cards=False, heads_up=True, settings=ON)
    assert "undo" not in table.play("Ann bets").actions("Ann")
