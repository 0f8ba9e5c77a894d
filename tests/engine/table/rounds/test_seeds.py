"""A seed that would show hidden cards is revealed only at a table that has said so since its creation."""

import pytest

from tests.support.engine.holdem import HOLDEM
from tests.support.engine.refusals import refused
from tests.support.engine.story import DEALER, STUD, Story

ON = {"reveal_seed": True}


def reveals(table):
    return "seed" in table.start().play("Host abandons").view()["shuffle"]


@pytest.mark.parametrize("game", [HOLDEM, STUD])
def test_it_cannot_be_turned_on_later(game):
    table = Story("Ann Bo Cy", game)
    assert refused(lambda: table.patch(settings=ON)) == "invalid_request"
    assert not reveals(table)


def test_nor_by_way_of_another_game():
    table = Story("Ann Bo Cy")
    assert refused(lambda: table.patch(game=HOLDEM, settings=ON)) == "invalid_request"
    assert reveals(table.patch(settings=ON))
    assert table.patch(game=HOLDEM).texts[-1] == "New settings: reveal seed unset."
    assert not reveals(table)


def test_a_table_that_was_created_with_it_keeps_it_until_it_is_turned_off():
    table = Story("Ann Bo Cy", DEALER, settings=ON)
    assert reveals(table.patch(game=HOLDEM, settings=ON))
    table.patch(settings={"reveal_seed": None})
    assert refused(lambda: table.patch(settings=ON)) == "invalid_request"
