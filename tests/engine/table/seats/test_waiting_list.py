"""Whoever arrives past the game's maximum waits for a place."""

from dataclasses import replace

from croupier_engine.game import GAMES
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import JoinRequest, SeatChanges
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.story import DEALER, STUD, Story

SEVEN = "A B C D E F G"


def join(table, name):
    return table.change(changes.join, JoinRequest("ABCDEF", name))


def change(table, name, **fields):
    return table.change(changes.change_seat, HOST, table.seat(name), SeatChanges(**fields))


def waiting(table):
    seats = [seat for seat in table.view()["seats"] if seat.get("waiting")]
    assert all(seat["status"] == "sitting_out" for seat in seats)
    return " ".join(seat["name"] for seat in seats)


def test_the_eleventh_is_told_to_wait_and_gets_the_next_free_place_even_in_mid_hand():
    table = join(Story("A B C D E F G H I J", HOLDEM), "Kay")
    assert table.texts[-1] == "Texas hold'em has no room for more players, so Kay waits for a place."
    assert waiting(join(table.start(), "Lu")) == "Kay Lu"
    assert table.play("A leaves").texts[-1] == "A place is free, so Kay is in for the next round."
    assert waiting(table) == "Lu"
    assert len(table.play("Host abandons").start().state["players"]) == 10


def test_a_smaller_game_sends_the_latest_to_wait_and_a_larger_one_brings_them_back():
    table = Story(f"{SEVEN} H I", DEALER)
    assert waiting(change(table, "I", position=0).patch(game=STUD)) == "I H"
    assert waiting(table.start().play("Host abandons").patch(game=HOLDEM)) == ""


def test_whoever_sits_out_gives_up_their_place_and_comes_back_last():
    table = change(Story(f"{SEVEN} H I", STUD), "A", sitting_out=True)
    assert waiting(change(table, "A", sitting_out=False)) == "A I"
    assert waiting(change(table, "I", sitting_out=False).play("B leaves")) == "A"


def test_someone_who_waits_can_choose_to_sit_out_instead():
    table = change(Story(f"{SEVEN} H I", STUD), "H", sitting_out=True).play("A leaves", "B leaves")
    assert [seat.name for seat in table.table.present if seat.status != "in"] == ["H"]


def test_a_seat_with_no_chips_gives_way_but_one_that_is_all_in_does_not():
    table = join(Story(SEVEN, STUD, chips=[1, *[9] * 6]).start(), "H")
    assert (table.chips[0], waiting(table)) == (0, "H")
    assert waiting(change(table.play("Host abandons"), "A", chips=0)) == "A"
    assert waiting(change(table, "A", chips=9)) == "A"


def test_a_game_for_even_numbers_leaves_the_odd_one_waiting(monkeypatch):
    monkeypatch.setitem(GAMES, DEALER, replace(GAMES[DEALER], player_counts=lambda rules: range(2, 7, 2)))
    table = Story("A B C")
    assert waiting(table) == "C"
    assert waiting(join(table, "D")) == ""
