import pytest

from croupier_engine import Refusal, rank_of
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import NewSeat
from tests.support.engine.story import Story

PRESIDENT = "president"


def with_hands(bo, cy, ann, **rules):
    """Ann deals, so Bo leads."""
    return Story("Ann Bo Cy", PRESIDENT, **rules).start().holding(Bo=bo, Cy=cy, Ann=ann)


def after_a_round(**rules):
    """Bo is the president, Cy is second and Ann is last."""
    return with_hands("3C", "4C", "5C 5D", **rules).play("Bo: 3c", "Cy: 4c")


@pytest.mark.parametrize(("players", "sizes"), [(3, {17, 18}), (4, {13}), (8, {6, 7})])
def test_the_whole_pack_is_dealt(players, sizes):
    names = [f"P{number}" for number in range(players)]
    table = Story(" ".join(names), PRESIDENT).start()
    hands = [table.hand(name).split() for name in names]
    assert ({*map(len, hands)}, len({card for hand in hands for card in hand})) == (sizes, 52)


def test_the_leader_plays_any_set_of_one_rank_and_cannot_pass():
    table = with_hands("7H 7S 9C", "3C", "4C")
    assert table.refusal("Bo: 7h 9c") == "illegal_move"
    assert table.refusal("Bo: pass") == "action_not_available"
    assert table.play("Bo: two sevens").state["to_beat"] == ["7H", "7S"]


def test_only_a_higher_set_of_the_same_size_beats_it():
    table = with_hands("7H 7S 3C", "5C 5D 7C 7D 9C KC KD KH", "4C").play("Bo: 7h 7s")
    assert table.choices("Cy") == "KC KD KH"
    for wrong in ("5c 5d", "7c 7d", "KC", "KC KD KH", "KC KC", "KC KS"):
        assert table.refusal(f"Cy: play {wrong}") == "illegal_move"
    assert table.play("Cy: kings").state["to_beat"] == ["KC", "KD"]


@pytest.mark.parametrize(
    ("rules", "moves"), [({}, ["play", "pass_turn"]), ({"twos_high": False}, ["pass_turn"])]
)
def test_a_two_beats_an_ace_unless_twos_are_low(rules, moves):
    assert list(with_hands("AC 3C", "2C", "4C", **rules).play("Bo: AC").actions("Cy")) == moves


def test_nobody_else_can_tell_whether_a_player_could_have_played():
    able, unable = (with_hands("7H 3C", cy, "4C").play("Bo: 7h") for cy in ("9C", "5C"))
    for name in (None, "Host", "Ann"):
        assert able.view(name) == unable.view(name)
    assert able.refusal("Ann: play 9c") == unable.refusal("Ann: play 9c") == "not_your_turn"


def test_when_all_the_others_pass_the_pile_is_cleared_and_the_last_to_play_leads():
    table = with_hands("7H 3C", "9C 3D", "4C").play("Bo: 7h", "Cy: 9c", "Ann: pass", "Bo: pass")
    assert table.texts[-1] == "The pile is cleared, and Cy leads."
    assert (table.waiting_for, table.state["to_beat"]) == (["Cy"], [])


@pytest.mark.parametrize(("rules", "next_up"), [({}, "Cy"), ({"pass_is_final": True}, "Ann")])
def test_a_player_who_passed_may_come_back_in_unless_a_pass_is_final(rules, next_up):
    table = with_hands("4C 8C 3C", "KC", "6C 3D", **rules).play("Bo: 4c", "Cy: pass", "Ann: 6c", "Bo: 8c")
    assert table.waiting_for == [next_up]


def test_the_lead_of_a_player_who_went_out_goes_to_their_left():
    table = with_hands("2C", "4C", "5C").play("Bo: 2c", "Cy: pass", "Ann: pass")
    assert (table.waiting_for, table.happened("went_out")) == (["Cy"], [{"seat": 1, "standing": 1}])


def test_the_finishing_order_is_the_standing_and_the_last_drinks():
    table = after_a_round()
    assert table.standings == {"Bo": 1, "Cy": 2, "Ann": 3}
    assert (table.points, table.drinks) == ({"Bo": 2, "Cy": 1}, {"Ann": 3})


def test_a_pass_can_cost_a_drink():
    assert with_hands("7H 3C", "4C", "5C", pass_drinks=2).play("Bo: 7h", "Cy: pass").drinks == {"Cy": 2}


def test_the_last_players_best_cards_go_to_the_president_unseen_who_gives_any_back_and_leads():
    table = after_a_round().start()
    ann, bo, cy = (table.hand(name).split() for name in ("Ann", "Bo", "Cy"))
    assert (len(ann), len(bo), len(cy)) == (15, 19, 18)
    assert "Ann hands their best 2 cards to Bo." in table.texts
    assert list(table.actions("Bo")) == ["give_back"]
    assert table.refusal(f"Bo: give {bo[0]}") == "illegal_move"
    table.play(f"Bo: give {bo[0]} {bo[-1]}")
    assert {bo[0], bo[-1]} < set(table.hand("Ann").split())
    assert not any(it["cards"] for it in table.happened("cards_moved") if it["to_place"] == "hand")
    assert table.waiting_for == ["Bo"]


@pytest.mark.parametrize(("rules", "best"), [({}, "2"), ({"twos_high": False}, "A")])
def test_best_follows_the_house_rules(rules, best):
    others = [rank + suit for rank in "3456789" for suit in "CDHS"][:18]  # Cy's, before Ann's
    table = after_a_round(**rules).start(" ".join([*others, "2C", "2D", "2H", "2S", "AC", "AD", "AH", "AS"]))
    assert [*map(rank_of, table.hand("Bo").split())].count(best) == 2


def test_the_second_and_the_last_but_one_can_exchange_too_and_both_choose_at_once():
    table = Story("Ann Bo Cy Di", PRESIDENT, vice_tribute=True, tribute=3).start()
    table.holding(Bo="3C", Cy="4C", Di="5C", Ann="6C 6D").play("Bo: 3c", "Cy: 4c", "Di: 5c").start()
    assert table.state["debts"] == [{"seat": 1, "to": 0, "count": 3}, {"seat": 2, "to": 3, "count": 1}]
    assert table.waiting_for == ["Bo", "Cy"]


def test_the_order_outlasts_an_abandoned_round_and_a_newcomer_but_not_another_game():
    table = after_a_round().start().play("Host abandons").change(changes.add_seat, HOST, NewSeat("Di"))
    assert table.start().state["debts"] == [{"seat": 1, "to": 0, "count": 2}]
    table.play("Host abandons").patch(game="kings_cup").start().play("Host abandons").patch(game=PRESIDENT)
    assert (table.start().state["debts"], table.points) == ([], {})


def test_if_the_president_has_gone_the_second_takes_the_tribute():
    table = after_a_round().change(changes.add_seat, HOST, NewSeat("Di")).play("Bo leaves").start()
    assert table.state["debts"] == [{"seat": 2, "to": 0, "count": 2}]


def test_play_goes_on_without_a_leaver_who_has_no_standing():
    table = Story("Ann Bo Cy Di", PRESIDENT).start().holding(Bo="7C 3C", Cy="8C", Di="9C", Ann="4C 4D")
    table.play("Bo: 7c", "Bo leaves", "Cy: pass", "Di: pass", "Ann: pass")
    assert table.play("Cy: 8c", "Di: 9c").standings == {"Cy": 1, "Di": 2, "Ann": 3, "Bo": None}


def test_a_match_can_end_on_points():
    assert after_a_round(match_points=2).happened("match_ended") == [
        {"game": PRESIDENT, "winners": [1], "rounds": 1}
    ]


@pytest.mark.parametrize("hand", ["4H 4S 5D", "4H 4S AC AD"])
@pytest.mark.parametrize("text", ["4h 4s", "two fours", "play 4h"])
def test_a_set_that_is_too_low_is_told_the_rule_in_the_same_words_whatever_the_hand(hand, text):
    with pytest.raises(Refusal) as refused:
        with_hands("KD KS 3C", hand, "4C").play("Bo: kings", f"Cy: {text}")
    assert refused.value.text == "Beat K♦ K♠ with 2 of your cards of one higher rank, or pass."
