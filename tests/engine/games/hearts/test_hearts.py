import pytest

from croupier_engine import PACK
from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import NewSeat, SeatChanges
from tests.support.engine.story import Story

HEARTS, NAMES = "hearts", "Ann Bo Cy Di"


def with_hands(bo, cy, di, ann, **rules):
    """With no pass, and with only these cards left to play."""
    table = Story(NAMES, HEARTS, pass_cards=False, **rules).start("2C")
    return table.holding(Bo=bo, Cy=cy, Di=di, Ann=ann)


def a_suit_each(**rules):
    """Ann deals: clubs to Bo, diamonds to Cy, hearts to Di and spades to herself."""
    return Story(NAMES, HEARTS, **rules).start(" ".join(PACK))


def test_all_pass_at_once_and_nobody_gets_a_card_until_the_last_has_chosen():
    table = a_suit_each()
    assert sorted(table.waiting_for) == NAMES.split()
    table.play("Di: 2h 3h 4h", "Bo: pass 2c 3c 4c", "Ann: 2s 3s 4s")
    assert (table.waiting_for, table.hand("Cy").count("D"), len(table.hand("Bo").split())) == (["Cy"], 13, 10)
    table.play("Cy: 2d 3d 4d")
    assert table.hand("Cy").startswith("2C 3C 4C 5D")
    assert table.hand("Bo").endswith("AC 2S 3S 4S")
    assert not any(moved["cards"] for moved in table.happened("cards_moved"))
    assert (table.waiting_for, table.choices("Cy")) == (["Cy"], "2C")


def test_the_pass_goes_left_then_right_then_across_then_not_at_all():
    table, seen = Story(NAMES, HEARTS, match_points=1000), []
    for _ in range(5):
        seen.append(table.start().state.get("passing"))
        since = len(table.happened("cards_moved"))
        passes = [it for it in table.press().happened("cards_moved")[since:] if it["from_place"] == "passed"]
        seen.append({(it["to_seat"] - it["from_seat"]) % 4 for it in passes})
    assert seen == ["left", {1}, "right", {3}, "across", {2}, None, set(), "left", {1}]


def test_an_abandoned_round_scores_nothing_and_its_pass_is_made_again():
    table = Story(NAMES, HEARTS).press()
    points = table.points
    table.start().play("Host abandons").start()
    assert (table.points, table.state["passing"], table.view()["match"]) == (points, "right", {"round": 2})


def test_a_player_must_follow_suit_and_the_highest_of_the_suit_led_takes_the_trick_and_leads():
    table = with_hands("2C 5D", "KC AD", "AS 3D", "9C 4D").play("Bo: 2c")
    assert table.choices("Cy") == "KC"
    assert table.refusal("Cy: AD") == "illegal_move"
    table.play("Cy: king", "Di: AS", "Ann: 9♣")
    assert table.texts[-1] == "Cy takes the trick."
    assert (table.waiting_for, table.state["last_trick"]) == (["Cy"], ["2C", "KC", "AS", "9C"])


@pytest.mark.parametrize(
    ("hand", "rules", "playable"),
    [("QS 3H 4D", {}, "4D"), ("QS 3H", {}, "QS 3H"), ("QS 3H 4D", {"clean_first_trick": False}, "QS 3H 4D")],
)
def test_no_points_go_on_the_first_trick_unless_there_is_nothing_else(hand, rules, playable):
    assert with_hands("2C", hand, "3C", "4C", **rules).play("Bo: 2c").choices("Cy") == playable


@pytest.mark.parametrize(
    ("thrown", "rules", "leads"),
    [
        ("5S", {}, "6D"),
        ("5H", {}, "6D 6H"),
        ("QS", {}, "6D 6H"),
        ("5S", {"must_break_hearts": False}, "6D 6H"),
    ],
)
def test_a_heart_is_led_only_after_a_heart_or_the_queen_of_spades(thrown, rules, leads):
    table = with_hands("2C 3D 2S 3S", "AC AD 6D 6H", f"3C {thrown} 7S 8S", "4C 4D 9S 10S", **rules)
    table.play("Bo: 2c", "Cy: AC", "Di: 3c", "Ann: 4c", "Cy: AD", f"Di: {thrown}", "Ann: 4d", "Bo: 3d")
    assert table.choices("Cy") == leads


def test_a_heart_costs_one_and_the_queen_of_spades_thirteen_and_equal_scores_share_a_standing():
    table = with_hands("2C 2H", "AC 3D", "3C AD", "4C QS").press()
    assert table.points == {"Di": 14}
    assert table.standings == {"Ann": 1, "Bo": 1, "Cy": 1, "Di": 4}
    assert table.texts[-1] == "Round 1 is over: every trick has been played. Di scored 14 points."


def test_whoever_takes_every_point_gives_them_to_the_others():
    table = a_suit_each(pass_cards=False).press()
    assert table.points == {"Ann": 26, "Cy": 26, "Di": 26}
    assert "Bo has shot the moon" in table.texts[-1]


def test_the_jack_of_diamonds_can_take_ten_off():
    assert a_suit_each(pass_cards=False, jack_bonus=True).press().points["Bo"] == -10


def test_the_match_ends_at_a_hundred_and_the_lowest_wins_and_the_next_starts_from_nothing():
    table = Story(NAMES, HEARTS)
    while not table.happened("match_ended"):
        assert max(table.points.values(), default=0) < 100
        table.press()
    points = [seat.points for seat in table.table.seats]
    (ended,) = table.happened("match_ended")
    assert max(points) >= 100
    assert ended["winners"] == [seat for seat in range(4) if points[seat] == min(points)]
    assert table.view()["match"] == {"round": table.table.rounds, "winners": ended["winners"]}
    table.start()
    assert (table.points, table.state["passing"], table.view()["match"]) == ({}, "left", {"round": 1})


def test_exactly_the_match_points_are_enough():
    table = a_suit_each(pass_cards=False).change(changes.change_seat, HOST, 0, SeatChanges(points=74))
    assert table.press().texts[-1] == "Bo wins the match."


def test_a_leaver_ends_the_round_with_no_points_and_a_newcomer_begins_a_new_match():
    table = Story(NAMES, HEARTS).press()
    points = table.points
    table.start().play("Di leaves")
    assert (table.ending, table.points) == ("not_enough_players", points)
    table.change(changes.add_seat, HOST, NewSeat("Eve")).start()
    assert (table.points, table.view()["match"]) == ({}, {"round": 1})
