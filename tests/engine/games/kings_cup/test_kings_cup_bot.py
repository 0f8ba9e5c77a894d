import pytest

from tests.support.engine.kings_cup import circle

LUCKS = range(8)


@pytest.mark.parametrize("luck", LUCKS)
def test_a_bot_gives_no_drink_that_would_come_back_to_it(luck):
    table = circle("Ann Bo Robo* Di", "8H 8S 2H", luck=luck)
    table.play("Ann flips", "Ann names Bo", "Bo flips", "Bo names Robo")
    assert table.drinks == {"Di": 1}


@pytest.mark.parametrize("luck", LUCKS)
def test_a_bot_picks_a_mate_who_does_not_drink_with_it_yet(luck):
    table = circle("Robo* Bo Cy", "8H 3H 3S 8S", luck=luck).flip(2)
    assert {pair["mate"] for pair in table.state["mates"]} == {table.seat("Bo"), table.seat("Cy")}


def test_a_bot_draws_lots_for_a_challenge_and_can_lose_it():
    assert {name for luck in LUCKS for name in circle("Robo* Bo", "9H", luck=luck).drinks} == {"Robo", "Bo"}


@pytest.mark.parametrize("luck", LUCKS)
def test_a_bot_makes_a_rule_that_is_not_standing_yet(luck):
    table = circle("Ann Robo*", "JH JS", luck=luck).play("Ann flips", "Ann rules No pointing").after(2.5)
    assert len({rule["text"] for rule in table.state["standing_rules"]}) == 2


def test_a_bot_keeps_its_thumb_for_a_while():
    table = circle("Robo* Bo", "5H")
    assert table.after(4.999).happened("tap_race_started") == []
    assert table.after(15.001).happened("tap_race_started") == [{"seconds": 5, "thumb_master": 0}]
