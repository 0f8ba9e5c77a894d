"""Unless a test gives cards, the hands run from Ann's, the best, down to Ed's."""

import pytest

from tests.support.engine.stud import HANDS, stud

# The same straight, whose highest cards rank Cy, Ann, Bo.
TIED = {"Ann": "5C 6C 7D 8D 9H KH QC", "Bo": "5D 6D 7H 8H 9S KD QD", "Cy": "5H 6H 7S 8S 9C KS QH"}


def no_limit(players, *chips, **rules):
    return stud(players, chips=chips, **{"betting": "no_limit", "ante": 0, "small_bet": 1} | rules)


def showing_a_four(*names):
    """These are killed by the Ugly."""
    fours = dict(zip(names, ("4D", "4H", "4S"), strict=False))
    hands = {name: HANDS[name].split() for name in ("Ann", "Bo", "Cy")}
    return {
        name: " ".join([*cards[:5], fours[name]] if name in fours else cards) for name, cards in hands.items()
    }


def test_each_all_in_wins_only_what_it_could_match():
    table = no_limit("Ann Bo Cy", 6, 21, 51).play("Ann bets 6", "Bo raises to 21", "Cy calls")
    assert table.pots == [(18, "Ann Bo Cy"), (30, "Bo Cy")]
    assert table.go_on().chips == [18, 30, 30]
    assert table.texts[-3:-1] == ["Ann wins 18 chips from the main pot.", "Bo wins 30 chips from side pot 1."]
    assert table.state["pots"][1] == {
        "amount": 30,
        "contenders": [1, 2],
        "winners": [{"seat": 1, "amount": 30}],
    }
    assert table.happened("pot_won")[1] == {"seat": 1, "amount": 30, "pot": 1}


def test_the_deepest_stack_with_the_best_hand_takes_every_pot():
    assert no_limit("Ann Bo Cy", 51, 21, 6).play("Ann bets 51").go_on().chips == [78, 0, 0]


def test_equal_all_ins_cut_one_pot_and_all_ins_in_different_rounds_cut_two():
    table = no_limit("Ann Bo Cy Di Ed", 5, 5, 12, 40, 40).play("Ann bets 5").go_on(until=2)
    table.play("Cy bets 7").go_on(until=3).play("Di bets 10", "Ed calls")
    assert table.pots == [(25, "Ann Bo Cy Di Ed"), (21, "Cy Di Ed"), (20, "Di Ed")]
    assert table.go_on().chips == [25, 0, 21, 38, 18]


def test_a_short_ante_cuts_a_pot():
    assert stud(chips=[2, 20, 20], ante=5).go_on().chips == [6, 21, 15]


def test_an_ante_that_nobody_could_match_comes_back_even_to_a_killed_hand():
    assert stud(showing_a_four("Cy"), chips=[1, 2, 20], ante=5).go_on().chips == [3, 2, 18]


def test_a_folders_chips_stay_in_the_pots_that_they_reached():
    table = no_limit("Ann Bo Cy Di", 5, 50, 50, 50).play("Ann bets 5", "Bo raises to 10").go_on(until=5)
    table.play("Bo folds")
    assert table.pots == [(20, "Ann Cy Di"), (15, "Cy Di")]
    assert table.go_on().chips == [20, 40, 55, 40]


def test_an_uncalled_amount_goes_back_when_the_round_closes():
    table = no_limit("Ann Bo Cy", 50, 20, 49).play("Ann bets 21", "Bo calls", "Cy folds")
    assert table.texts[-3] == "Ann takes back 1 uncalled chip."
    assert (table.chips, table.pots) == ([30, 0, 49], [(40, "Ann Bo")])


def test_a_folders_bet_counts_as_called():
    table = no_limit("Ann Bo Cy", 50, 50, 4).play("Ann bets 10", "Bo raises to 50", "Cy calls", "Ann folds")
    assert (table.chips, table.pots) == ([40, 40, 0], [(12, "Bo Cy"), (12, "Bo")])
    assert not table.player("Bo")["all_in"]


def test_an_uncalled_amount_is_back_before_the_ugly_can_take_it():
    table = no_limit(showing_a_four("Ann"), 50, 20, 10, betting_rounds=8).go_on(until=6)
    assert table.play("Ann bets 50", "Bo calls", "Cy calls").go_on().chips == [30, 50, 0]


def test_an_abandoned_hand_gives_back_every_wager_and_the_antes():
    table = stud(chips=[50, 3, 50]).play("Ann bets", "Bo calls", "Cy calls").go_on(until=2)
    table.play("Ann bets", "Cy raises", "Host abandons")
    assert (table.chips, table.pots) == ([50, 3, 50], [])
    assert table.texts[0] == "Ann takes back 5 chips."


# Split pots


def test_three_who_tie_share_what_the_folders_put_in_as_one_pot():
    table = no_limit(TIED | {"Di": "10C 10D JC", "Ed": "10H 10S JD"}, *[50] * 5, ante=1)
    table.play("Di folds", "Ed bets 1", "Ann raises to 9", "Bo calls", "Cy calls", "Ed folds").go_on()
    assert table.chips == [51, 51, 51, 49, 48]


def test_odd_chips_go_one_each_in_order_of_the_highest_card_held():
    table = stud(TIED | {"Di": "10C 10D JC", "Ed": "10H 10S JD"}).play("Di folds", "Ed folds").go_on()
    assert table.chips == [201, 200, 201, 199, 199]


@pytest.mark.parametrize(
    ("anns", "bos", "winner"),
    [
        ("KS QC", "AC QD", 1),
        ("KH QC", "KS JD", 1),
        ("KH JD", "KD QC", 0),
        ("KC QC", "KD JD", 1),
    ],
)
def test_the_highest_card_is_ace_high_then_spades_hearts_diamonds_clubs(anns, bos, winner):
    hands = {"Ann": f"5C 6C 7D 8D 9H {anns}", "Bo": f"5D 6D 7H 8H 9S {bos}", "Cy": "10C 10D 10H"}
    table = stud(hands).play("Cy folds").go_on()
    assert (table.chips[winner], table.chips[1 - winner]) == (201, 200)


def test_a_wild_that_plays_as_an_ace_is_no_ace_for_the_odd_chip():
    hands = {"Ann": "2S KS QS JC 10C 5H 6H", "Bo": "AC KC QC JD 10D 5D 6D", "Cy": "7C 8D 9H"}
    assert stud(hands).play("Ann checks", "Bo checks", "Cy folds").go_on().chips == [200, 201, 199]


def test_each_pot_is_split_on_its_own_so_one_player_can_get_two_odd_chips():
    hands = {"Ann": TIED["Ann"], "Bo": TIED["Bo"], "Cy": "10C 10D JC JD AC AD 5S"}
    hands |= {"Di": "10H 10S JH JS AH AS 6S", "Ed": "7C 8C QS"}
    table = no_limit(hands, 50, 50, 1, 2, 50, ante=1).play("Ed folds", "Ann bets 1").go_on()
    assert table.chips == [53, 51, 0, 0, 49]


def test_a_short_all_in_that_ties_shares_only_the_main_pot():
    assert no_limit(TIED, 30, 30, 10).play("Ann bets 30").go_on().chips == [30, 30, 10]


# Pots that the Ugly empties


def test_a_side_pot_whose_contenders_are_all_killed_is_split_among_them():
    table = no_limit(showing_a_four("Bo", "Cy"), 10, 50, 50).play("Ann bets 10", "Bo raises to 30").go_on()
    assert (table.ending, table.chips) == ("last_player", [30, 40, 40])
    assert "Bo takes 20 chips from side pot 1." in table.texts


def test_a_survivor_takes_the_pots_of_the_killed():
    table = no_limit(showing_a_four("Ann", "Bo"), 10, 50, 50).play("Ann bets 10", "Bo raises to 30").go_on()
    assert table.chips == [0, 20, 90]


def test_when_everyone_is_killed_each_pot_goes_back_to_its_contenders():
    table = no_limit(showing_a_four("Ann", "Bo", "Cy"), 10, 50, 50).play("Ann bets 10", "Bo raises to 30")
    assert (table.go_on().ending, table.chips, table.shown) == ("all_killed", [10, 50, 50], {})


def test_those_who_folded_earlier_get_none_of_it_and_odd_chips_go_from_the_dealers_left():
    hands = {"Ann": "5C 5D 5H 6C 6D 4D", "Bo": "7C 7D 7H 8C 8D 4H", "Cy": "AS AD AH KC KD 4S"}
    table = stud({"Di": "9C 9D 9H", **hands, "Ed": "JC JD JH"})
    table.play("Cy checks", "Ed folds", "Di folds").go_on()
    assert table.chips == [199, 201, 201, 200, 199]


def test_an_emptied_side_pot_is_split_while_the_main_pot_goes_to_a_showdown():
    table = no_limit(showing_a_four("Bo", "Cy") | {"Di": HANDS["Di"]}, 10, 50, 50, 10)
    table.play("Ann bets 10", "Bo raises to 30").go_on()
    assert (list(table.shown), table.chips) == (["Ann", "Di"], [40, 40, 40, 0])


def test_a_side_pots_only_contender_keeps_it_when_killed():
    table = no_limit(showing_a_four("Bo"), 10, 50, 50).play("Ann bets 10", "Bo raises to 20").go_on(until=3)
    assert table.play("Bo checks", "Cy folds").go_on().chips == [30, 50, 30]
