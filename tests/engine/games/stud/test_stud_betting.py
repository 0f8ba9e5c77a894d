"""Ann shows the best hand and opens every betting round. Unless a test says so, there is no ante."""

import pytest

from croupier_engine.refusal import Refusal
from tests.support.engine.stud import HANDS, stud


def betting(structure, *chips, **rules):
    names = " ".join(list(HANDS)[: len(chips) or 3])
    rules = {"ante": 0, "small_bet": 10, "big_bet": 20} | rules
    return stud(names, chips=chips, betting=structure, **rules)


def round_is_closed(table):
    return list(table.actions("Host")) == ["deal"]


# Every structure


def test_the_opener_may_check_bet_or_fold_and_the_next_may_call_raise_or_fold():
    table = stud()
    assert table.may("Ann") == "check, bet 2, fold"
    assert table.refusal("Ann calls") == table.refusal("Ann raises") == "action_not_available"
    assert table.play("Ann bets").may("Bo") == "call 2, raise 4, fold"
    assert table.refusal("Bo checks") == table.refusal("Bo bets") == "action_not_available"
    assert table.refusal("Cy calls") == "not_your_turn"


def test_a_check_raise_is_allowed_and_an_amount_is_the_total_for_the_round():
    table = stud().play("Ann checks", "Bo bets 2", "Cy calls", "Ann raises to 4")
    assert table.actions("Bo")["call"] | {"turn": ""} == {
        "inputs": [],
        "buttons": [{"label": "Call 2", "text": "call"}],
        "turn": "",
        "action": "call",
        "seat": 1,
        "prompt": "Call 2",
        "amount": 4,
        "cost": 2,
    }
    assert table.play("Bo calls").texts == ["Bo calls 2."]
    assert table.happened("wagered")[-1] == {
        "seat": 1,
        "kind": "call",
        "amount": 4,
        "cost": 2,
        "all_in": False,
    }
    assert round_is_closed(table.play("Cy calls"))
    assert (table.chips, table.pots) == ([195] * 3, [(15, "Ann Bo Cy")])


def test_a_bet_with_no_amount_is_the_least():
    table = betting("no_limit").play("Ann bets", "Bo raises")
    assert (table.player("Ann")["bet"], table.player("Bo")["bet"]) == (10, 20)


@pytest.mark.parametrize("amount", [9, 8, 3, 2, 0, -1])
def test_a_stack_of_7_facing_2_may_raise_only_from_4_to_7(amount):
    table = betting("no_limit", 50, 7, 50, small_bet=2).play("Ann bets 2")
    assert table.may("Bo") == "call 2, raise 4-7, fold"
    assert table.refusal(f"Bo raises to {amount}") == "illegal_move"


@pytest.mark.parametrize("structure", ["fixed_limit", "spread_limit", "pot_limit", "no_limit"])
def test_a_player_may_go_all_in_for_less_than_a_bet_raise_or_call_needs(structure):
    assert betting(structure, 3, 50, 50).may("Ann") == "check, bet 3, fold"
    table = betting(structure, 50, 13, 4, 13, 50).play("Ann bets 10")
    assert table.may("Bo") == "call 10, raise 13, fold"
    assert table.play("Bo raises").may("Cy") == "call 4, fold"
    assert table.play("Cy calls").may("Di") == "call 13, fold"


def test_nobody_raises_when_no_opponent_could_put_in_more():
    table = betting("no_limit", 30, 99, 30).play("Ann bets 30")
    assert table.may("Bo") == "call 30, fold"
    assert betting("no_limit", 30, 99, 31).play("Ann bets 30").may("Bo") == "call 30, raise 60-99, fold"
    assert betting("no_limit", 99, 30, 99).play("Ann folds", "Bo bets 30").may("Cy") == "call 30, fold"


def test_a_player_with_nothing_to_call_and_no_opponent_with_chips_is_not_asked():
    table = betting("no_limit", 30, 99, 30).play("Ann bets 30", "Bo calls", "Cy calls").go_on()
    assert (len(table.happened("betting_opened")), table.happened("checked")) == (1, [])
    assert round_is_closed(stud(chips=[1, 20, 20]).play("Bo folds"))


@pytest.mark.parametrize(("ante", "chips", "pots"), [(0, [9, 3, 9], []), (5, [4, 0, 4], [9, 4])])
def test_the_ante_is_what_the_house_says_or_all_that_a_seat_has(ante, chips, pots):
    table = stud(chips=[9, 3, 9], ante=ante)
    assert (table.chips, [amount for amount, _ in table.pots]) == (chips, pots)
    assert [wager["all_in"] for wager in table.happened("wagered")] == ([False, True, False] if ante else [])


# Fixed limit


@pytest.mark.parametrize(
    ("rounds", "bets"), [(5, [2, 2, 4, 4, 4]), (6, [2, 2, 2, 4, 4, 4]), (8, [2, 2, 2, 4, 4, 4, 4, 4])]
)
def test_the_bet_is_small_until_the_fifth_card_is_dealt(rounds, bets):
    table = stud(betting_rounds=rounds)
    offers = [table.go_on(until=number).may("Ann") for number in range(1, rounds + 1)]
    assert offers == [f"check, bet {bet}, fold" for bet in bets]


@pytest.mark.parametrize("structure", ["fixed_limit", "spread_limit"])
@pytest.mark.parametrize(("rules", "raises"), [({}, 3), ({"max_raises": 0}, 0), ({"max_raises": 5}, 5)])
def test_the_cap_is_a_bet_and_max_raises_in_each_round(structure, rules, raises):
    table = betting(structure, **rules)
    for number in (1, 2):
        table.go_on(until=number).play("Ann bets", *["Host raises"] * raises)
        assert table.may("Host") == f"call {10 + 10 * raises}, fold"


def test_an_all_in_of_half_a_bet_reopens_the_betting_and_is_built_on():
    table = betting("fixed_limit", 99, 15, 99).play("Ann bets 10", "Bo raises to 15")
    assert table.may("Cy") == "call 15, raise 25, fold"
    assert table.play("Cy calls").may("Ann") == "call 15, raise 25, fold"


def test_an_all_in_of_less_than_half_a_bet_does_neither():
    table = betting("fixed_limit", 99, 14, 99).play("Ann bets 10", "Bo raises to 14")
    assert table.may("Cy") == "call 14, raise 20, fold"
    assert table.play("Cy calls").may("Ann") == "call 14, fold"


@pytest.mark.parametrize(("stack", "cys"), [(14, "call 14, raise 20, fold"), (15, "call 15, fold")])
def test_only_an_all_in_of_half_a_bet_uses_the_cap(stack, cys):
    assert betting("fixed_limit", 99, stack, 99, max_raises=1).play("Ann bets", "Bo raises").may("Cy") == cys


def test_half_of_an_odd_limit_rounds_up():
    table = betting("fixed_limit", 99, 7, 99, small_bet=5).play("Ann bets 5", "Bo raises to 7", "Cy calls")
    assert table.may("Ann") == "call 7, fold"


def test_two_short_all_ins_that_add_up_to_half_a_bet_reopen_it_for_whoever_faces_both():
    table = betting("fixed_limit", 99, 13, 99, 16).play("Ann bets", "Bo raises", "Cy calls", "Di raises")
    assert table.may("Ann") == "call 16, raise 26, fold"
    assert table.play("Ann calls").may("Cy") == "call 16, fold"


def test_two_short_all_ins_that_make_half_an_opening_bet_do_not_let_a_caller_between_them_raise():
    table = betting("fixed_limit", 99, 4, 99, 6).play("Ann checks", "Bo bets 4", "Cy calls", "Di raises to 6")
    assert table.may("Ann") == "call 6, raise 16, fold"
    assert table.play("Ann calls").may("Cy") == "call 6, fold"


def test_completing_a_short_all_in_reopens_the_betting_for_those_who_called_it():
    table = betting("fixed_limit", 4, 99, 99).play("Ann bets 4")
    assert table.may("Bo") == "call 4, raise 10, fold"
    assert table.play("Bo calls", "Cy raises to 10").may("Bo") == "call 10, raise 20, fold"


@pytest.mark.parametrize(("stack", "anns"), [(4, "call 4, fold"), (5, "call 5, raise 15, fold")])
def test_a_player_who_checked_may_raise_an_all_in_of_half_a_bet(stack, anns):
    assert betting("fixed_limit", 99, stack, 99).play("Ann checks", "Bo bets", "Cy calls").may("Ann") == anns


# Spread, pot and no limit


def test_in_spread_limit_a_raise_adds_from_the_last_raise_to_the_big_bet_on_every_street():
    table = betting("spread_limit")
    assert table.may("Ann") == "check, bet 10-20, fold"
    assert table.play("Ann bets 13").may("Bo") == "call 13, raise 26-33, fold"
    assert table.play("Bo raises to 33").may("Cy") == "call 33, raise 53, fold"
    assert table.go_on(until=5).may("Ann") == "check, bet 10-20, fold"


def test_in_spread_limit_half_a_bet_is_not_a_full_one_and_uses_none_of_the_cap():
    table = betting("spread_limit", 99, 19, 99, max_raises=1).play("Ann bets 10", "Bo raises to 19")
    assert table.may("Cy") == "call 19, raise 29-39, fold"
    assert table.play("Cy calls").may("Ann") == "call 19, fold"


def test_in_pot_limit_a_raise_adds_at_most_the_pot_after_calling():
    table = betting("pot_limit", 999, 999, 999, ante=10)
    assert table.may("Ann") == "check, bet 10-30, fold"
    assert table.play("Ann bets 30").may("Bo") == "call 30, raise 60-120, fold"
    assert table.play("Bo raises to 120", "Cy folds").may("Ann") == "call 120, raise 210-390, fold"


def test_in_pot_limit_the_least_bet_is_allowed_even_when_the_pot_is_smaller():
    assert betting("pot_limit", ante=1).may("Ann") == "check, bet 10, fold"


def test_in_no_limit_a_raise_adds_from_the_last_full_raise_to_the_stack_on_every_street():
    table = betting("no_limit")
    assert table.play("Ann bets 15", "Bo raises to 50").may("Cy") == "call 50, raise 85-200, fold"
    assert table.go_on(until=5).may("Ann") == "check, bet 10-150, fold"


@pytest.mark.parametrize("structure", ["pot_limit", "no_limit"])
def test_pot_limit_and_no_limit_have_no_cap(structure):
    table = betting(structure).play("Ann bets", *["Host raises"] * 9)
    assert table.may("Host") == "call 100, raise 110-200, fold"


def test_a_short_all_in_does_not_let_a_caller_raise():
    table = betting("no_limit", 16, 99, 19, 99).play("Ann bets 16", "Bo calls", "Cy raises to 19")
    assert table.may("Di") == "call 19, raise 35-99, fold"
    assert table.play("Di calls").may("Bo") == "call 19, fold"


@pytest.mark.parametrize(("stack", "anns"), [(19, "call 19, fold"), (20, "call 20, raise 30-99, fold")])
def test_short_all_ins_reopen_the_betting_once_they_add_up_to_a_full_raise(stack, anns):
    table = betting("no_limit", 99, 14, 99, stack).play("Ann bets 10", "Bo raises", "Cy calls", "Di raises")
    assert table.may("Ann") == anns
    assert table.play("Ann calls").may("Cy") == f"call {stack}, fold"


def test_a_third_short_all_in_does_not_close_what_two_have_reopened():
    table = betting("no_limit", 99, 16, 22, 25, 99).play("Ann bets 10", *["Host raises"] * 3, "Ed calls")
    assert table.may("Ann") == "call 25, raise 35-99, fold"


def test_all_ins_below_the_least_bet_let_neither_a_checker_nor_a_caller_raise():
    table = betting("no_limit", 99, 4, 99, 9).play("Ann checks", "Bo bets 4")
    assert table.may("Cy") == "call 4, raise 14-99, fold"
    assert table.play("Cy calls", "Di raises to 9").may("Ann") == "call 9, fold"
    assert table.play("Ann calls").may("Cy") == "call 9, fold"


def test_no_raise_is_offered_beyond_the_greatest_amount_that_a_request_can_carry():
    table = betting("no_limit", *[3 * 10**12] * 3).play(f"Ann bets {5 * 10**11}")
    assert table.may("Bo") == f"call {5 * 10**11}, raise {10**12}, fold"
    assert table.play("Bo raises").may("Cy") == f"call {10**12}, fold"


# The bring-in. Cy shows the lowest card.


@pytest.mark.parametrize(
    ("showing", "poster"),
    [("AC 2S KC", "Bo"), ("5D 5C 5H", "Bo"), ("5S 5H 5D", "Cy"), ("5H 5S 6C", "Ann"), ("10C JC 9S", "Cy")],
)
def test_the_lowest_up_card_posts_the_bring_in_with_clubs_lowest(showing, poster):
    downs = {"Ann": "7C 7D", "Bo": "7H 7S", "Cy": "8C 8D"}
    hands = {name: f"{downs[name]} {card}" for name, card in zip(downs, showing.split(), strict=True)}
    assert stud(hands, bring_in=1).texts[-1] == f"{poster} brings it in for 1."


def test_a_bring_in_that_is_only_called_closes_the_round_without_its_poster():
    table = betting("fixed_limit", bring_in=3)
    assert table.may("Ann") == "call 3, raise 10, fold"
    assert round_is_closed(table.play("Ann calls", "Bo calls"))
    assert table.go_on(until=2).may("Ann") == "check, bet 10, fold"


def test_completing_counts_as_the_bet_and_reopens_the_betting_however_little_it_adds():
    table = betting("fixed_limit", bring_in=9, max_raises=1).play("Ann calls", "Bo raises to 10")
    assert table.may("Cy") == "call 10, raise 20, fold"
    assert table.play("Cy calls").may("Ann") == "call 10, raise 20, fold"
    assert table.play("Ann raises").may("Bo") == "call 20, fold"


def test_an_all_in_of_half_a_bet_completes_the_bring_in():
    table = betting("fixed_limit", 5, 99, 99, bring_in=3).play("Ann raises to 5", "Bo calls")
    assert table.may("Cy") == "call 5, raise 15, fold"


def test_an_all_in_of_less_than_half_a_bet_does_not_let_the_poster_raise():
    table = betting("fixed_limit", 4, 99, 99, bring_in=3).play("Ann raises to 4")
    assert table.may("Bo") == "call 4, raise 10, fold"
    assert table.play("Bo calls").may("Cy") == "call 4, fold"


@pytest.mark.parametrize(("structure", "most"), [("spread_limit", 20), ("pot_limit", 12), ("no_limit", 199)])
def test_in_the_other_structures_the_first_raise_is_to_at_least_the_small_bet(structure, most):
    table = betting(structure, bring_in=3, ante=1)
    assert table.may("Ann") == f"call 3, raise 10-{most}, fold"
    assert table.play("Ann raises to 10").actions("Bo")["raise"]["inputs"][0]["min"] == 20


def test_once_the_bring_in_is_completed_a_short_all_in_is_built_on_as_usual():
    table = betting("no_limit", 99, 14, 99, bring_in=3).play("Ann raises to 10", "Bo raises to 14")
    assert table.may("Cy") == "call 14, raise 24-99, fold"
    assert table.play("Cy calls").may("Ann") == "call 14, fold"


def test_when_the_lowest_card_is_all_in_the_next_with_chips_posts():
    table = betting("fixed_limit", 99, 99, 1, bring_in=3, ante=1)
    assert (table.player("Ann")["bet"], table.waiting_for) == (3, ["Bo"])


def test_a_poster_who_is_short_posts_all_and_the_others_call_that():
    table = betting("fixed_limit", 99, 99, 2, bring_in=3)
    assert (table.texts[-1], table.may("Ann")) == (
        "Cy brings it in for 2 and is all-in.",
        "call 2, raise 10, fold",
    )


def test_a_bring_in_that_nobody_calls_wins_the_antes():
    assert stud(bring_in=1).play("Ann folds", "Bo folds").chips == [199, 199, 202]


# What a client shows


def test_a_raise_is_announced_by_its_total_and_a_call_by_its_cost():
    table = stud(ante=0).play("Ann bets", "Bo raises", "Cy folds")
    assert table.play("Ann raises").texts + table.play("Bo calls").texts == [
        "Ann raises to 6.",
        "Bo calls 2.",
    ]
    assert [wager["kind"] for wager in table.happened("wagered")] == ["bet", "raise", "raise", "call"]


@pytest.mark.parametrize(
    ("structure", "prompts", "allowed"),
    [("fixed_limit", ["Bet 10", "Raise to 20"], "20"), ("no_limit", ["Bet", "Raise"], "from 20 to 200")],
)
def test_prompts_and_refusals_name_the_amount_or_its_range(structure, prompts, allowed):
    table = betting(structure)
    bet = table.actions("Ann")["bet"]
    assert [bet["prompt"], table.play("Ann bets").actions("Bo")["raise"]["prompt"]] == prompts
    with pytest.raises(Refusal, match=rf"must be {allowed}\.$"):
        table.play("Bo raises to 11")
