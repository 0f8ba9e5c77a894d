"""The house takes and pays chips."""

import pytest

from croupier_engine import register
from tests.support.engine.story import Story
from tests.support.games.runs import RUNS


@pytest.fixture
def table(registry_restored):
    register(RUNS)
    return Story("Ann Bo", "runs", chips=[1, 10]).start("7H 8H 2C 2C 2D")


def test_the_seats_chips_follow_each_step(table):
    assert table.play("Bo: two chips").chips == [1, 8]
    assert table.play("Bo: play 7h 8h").chips == [1, 11]
    table.play("Ann: two chips")
    assert [it["amount"] for it in table.happened("house_settled")] == [-2, 3, -1], (
        "it takes no more than there is"
    )


def test_what_the_house_keeps_is_in_the_round(table):
    table.play("Bo: two chips", "Bo: pass none", "Ann: one chip", "Ann: pass none")
    table.play(*["Bo: pass none", "Ann: pass none"] * 3)
    assert (table.chips, table.happened("round_ended")[0]["house_chips"]) == ([0, 8], 3)


def test_abandoning_gives_back_what_it_took(table):
    table.play("Bo: two chips", "Host abandons")
    assert (table.chips, table.texts[0]) == ([1, 10], "Bo gets 2 chips back.")


def test_so_does_a_round_that_a_leaver_ends_but_not_to_the_leaver(table):
    assert table.play("Bo: two chips", "Bo: pass none", "Ann: one chip", "Bo leaves").chips == [1, 8]
