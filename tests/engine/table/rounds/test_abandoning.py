"""Abandoning gives wagers back, so nobody who has one may do it."""

import pytest

from croupier_engine.table import changes
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import AbandonRound, JoinRequest
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.refusals import refused
from tests.support.engine.story import Story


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


def test_sitting_down_again_under_another_name_does_not_help():
    table = Story("Ann Bo", HOLDEM, settings={"friends": True}).start().play("Ann raises to 200")
    assert table.change(changes.join, JoinRequest("ABCDEF", "Spare")).refusal("Spare abandons") == "forbidden"


def test_nor_does_walking_away():
    table = Story("Ann Robo*", HOLDEM, settings={"turn_seconds": 1, "idle_turns": 1}).start().wait(1000)
    assert (table.ending, table.chips) == ("last_player", [199, 201])
    table = Story("Ann Bo", HOLDEM, settings={"turn_seconds": 1, "idle_turns": 1}).start().play("Ann calls")
    while table.status == "playing":
        table.wait(1000)
    assert table.ending == "showdown"
