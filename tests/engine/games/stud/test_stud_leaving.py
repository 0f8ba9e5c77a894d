"""The last seat deals, and the hands run from Ann's, the best, downwards."""

from tests.support.engine.stud import stud

FOUR = "Ann Bo Cy Di"


def no_limit(players, *chips):
    return stud(players, chips=chips, betting="no_limit", ante=0)


def test_a_seat_that_leaves_on_its_turn_folds_and_the_turn_moves_on():
    table = stud(FOUR).play("Ann bets", "Bo leaves")
    assert table.texts == ["Bo leaves the table.", "Bo is out of the hand.", "Bo throws in 3 cards."]
    assert (table.player("Bo")["out"], table.waiting_for) == ("left", ["Cy"])


def test_a_seat_that_leaves_out_of_turn_folds_at_once_and_is_skipped():
    table = stud(FOUR).play("Ann bets", "Cy leaves")
    assert (table.player("Cy")["out"], table.waiting_for) == ("left", ["Bo"])
    assert table.play("Bo calls").waiting_for == ["Di"]


def test_the_round_closes_when_the_last_seat_to_act_leaves():
    table = stud(FOUR).play("Ann checks", "Bo bets", "Cy calls", "Di calls", "Ann leaves")
    assert (table.may("Di"), table.pots) == ("deal", [(10, "Bo Cy Di")])


def test_a_leavers_bet_stays_to_be_called():
    table = stud().play("Ann bets", "Ann leaves")
    assert table.may("Bo") == "call 2, raise 4, fold"
    assert table.play("Bo calls", "Cy folds").chips == [197, 204, 199]


def test_a_leavers_uncalled_bet_goes_back_to_the_ledger():
    assert stud().play("Ann bets", "Ann leaves", "Bo folds").chips == [199, 199, 202]


def test_the_last_player_wins_when_the_others_leave_between_streets():
    table = stud().go_on(until="Good").play("Ann leaves", "Cy leaves")
    assert (table.ending, table.chips) == ("last_player", [199, 202, 199])
    assert table.happened("dealer_changed") == []


def test_a_seat_that_is_all_in_stays_in_the_hand_and_can_win_it():
    table = no_limit("Ann Bo Cy", 10, 50, 50).play("Ann bets 10", "Ann leaves").go_on()
    assert ("Ann" in table.shown, table.chips) == (True, [30, 40, 40])


def test_a_seat_that_left_all_in_is_never_asked_to_act_after_chips_come_back():
    table = no_limit("Ann Bo Cy", 50, 10, 20).play("Ann bets 50", "Ann leaves", "Bo calls", "Cy calls")
    assert table.chips == [30, 0, 0]
    assert (table.go_on().chips, table.happened("checked")) == ([80, 0, 0], [])


def test_a_pot_with_one_contender_left_is_that_seats_even_if_it_then_leaves():
    table = no_limit(FOUR, 10, 50, 50, 10).play("Ann bets 10", "Bo raises to 30").go_on(until="Ugly")
    table.play("Bo leaves", "Cy leaves")
    assert table.pots == [(40, "Ann Di"), (40, "Cy")]
    assert table.go_on().chips[1:3] == [20, 60]


def test_a_side_pot_that_both_its_bettors_leave_is_the_last_seats_that_could_have_called():
    table = no_limit(FOUR + " Ed", 10, 50, 50, 50, 10).play("Ann bets 10").go_on(until=2)
    table.play("Bo bets 5", "Cy calls", "Bo leaves", "Cy leaves", "Di folds")
    assert table.pots == [(50, "Ann Ed"), (10, "Di")]


def test_a_seat_that_has_folded_leaves_without_a_ripple():
    table = stud(FOUR).play("Ann folds", "Ann leaves")
    assert (table.texts, table.player("Ann")["out"]) == (["Ann leaves the table."], "folded")


def test_when_the_dealer_leaves_the_house_finishes_the_deal_and_it_moves_left_as_usual():
    table = stud(FOUR).go_on(until="Good").play("Di leaves")
    assert (table.dealer, table.waiting_for, table.may("Bo")) == (None, [], "flip")
    assert table.play("Bo flips").go_on().start().dealer == "Ann"


def test_a_dealer_who_leaves_all_in_hands_over_the_deck_and_keeps_the_cards():
    table = stud(chips=[20, 20, 1]).play("Cy leaves")
    assert table.dealer is None
    assert "Cy" in table.go_on().shown


def test_an_abandoned_hand_gives_a_leavers_wagers_back_too():
    assert stud(FOUR).play("Ann bets", "Bo calls", "Ann leaves", "Host abandons").chips == [200] * 4
