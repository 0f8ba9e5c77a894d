"""Abandoning gives wagers back, so nobody who has one may do it."""

import pytest

from croupier_engine.table.callers import HOST
from croupier_engine.table.requests import AbandonRound
from tests.support.holdem import HOLDEM
from tests.support.refusals import refused
from tests.support.story import Story


@pytest.mark.parametrize("setting", ["friends", "shared_control"])
def test_whoever_is_all_in_or_has_folded_a_blind_cannot_abandon(setting):
    table = Story("Ann Bo Cy", HOLDEM, settings={setting: True}).start().play("Ann raises to 200", "Bo folds")
    assert {table.refusal(f"{name} abandons") for name in ("Ann", "Bo", "Cy")} == {"forbidden"}
    assert refused(table.act, HOST, AbandonRound(seat=0)) == "forbidden"
    assert table.play("Host abandons").chips == [200] * 3


def test_a_player_with_nothing_at_stake_still_can():
    for table in (
        Story("Ann Bo Cy", HOLDEM, settings={"friends": True}),
        Story("Ann Bo", settings={"friends": True}),
    ):
        assert table.start().play("Ann abandons").ending == "abandoned"
