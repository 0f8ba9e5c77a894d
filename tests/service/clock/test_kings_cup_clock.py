"""Races in real time. Their rules are tested in the engine."""

from datetime import datetime, timedelta

import pytest

from tests.support.engine.kings_cup import KINGS

pytestmark = pytest.mark.any_redis


def end_of_race(stream):
    return next(event for update in stream for event in update["events"] if "tap_race_ended" in event)


def test_a_person_beats_the_bots_in_a_race(api, other_api):
    party = api.table("Ann A* B*", KINGS).start("7H", dealer=2)
    with party.via(other_api).stream() as stream:
        next(stream)
        party.act("Ann", "flip")
        tapped = party.act("Ann", "tap")
        ended = end_of_race(stream)
    party.send("Host", "DELETE")
    assert tapped["events"][0]["tap_counted"] == {"seat": 0, "place": 1}
    assert ended["tap_race_ended"]["losers"] in ([1], [2])


def test_a_race_ends_by_itself(api, other_api):
    party = api.table("Ann Bo", KINGS, race_seconds=1, cards=[{"rank": 3, "meaning": "race", "text": "Duck"}])
    with party.start("3H", dealer=1).via(other_api).stream() as stream:
        next(stream)
        flipped = party.act("Ann", "flip")
        ended = end_of_race(stream)
    assert flipped["events"][0]["text"] == "Ann turns 3♥: “Duck”."
    began, deadline = map(datetime.fromisoformat, (flipped["events"][0]["at"], flipped["table"]["deadline"]))
    assert began + timedelta(seconds=1) == deadline <= datetime.fromisoformat(ended["at"])
    assert party.view()["waiting_for"] == [1]
