"""The clock and the bots, with real time. What they decide is tested in the engine."""

from datetime import datetime, timedelta

import pytest

from tests.support.api import ok
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.story import DEALER, DRINKING, STUD

pytestmark = pytest.mark.any_redis


def when(text):
    return datetime.fromisoformat(text)


def test_the_house_moves_once_for_a_late_player_with_nobody_polling(api, other_api):
    party = api.table(game=STUD, settings={"turn_seconds": 1})
    with party.via(other_api).stream() as stream:
        next(stream)
        started = party.act("Host", "start")
        assert next(stream)["table"]["deadline"] == started["table"]["deadline"]
        late = next(stream)
    party.send("Host", "DELETE")

    deadline = when(started["table"]["deadline"])
    assert deadline - when(started["events"][0]["at"]) == timedelta(seconds=1)
    assert [event["type"] for event in late["events"]] == ["timed_out", "checked"]
    assert [late["events"][0]["timed_out"]["seat"]] == started["table"]["waiting_for"]
    assert deadline <= when(late["events"][0]["at"]) < deadline + timedelta(seconds=3)


def test_a_rename_or_a_join_does_not_move_the_deadline(api):
    party = api.table(settings={"turn_seconds": 600}).start()
    deadline = party.view()["deadline"]
    assert ok(party.send("Bo", "PATCH", "/seats/1", {"name": "Bob"}))["table"]["deadline"] == deadline
    assert party.join("Di")["table"]["deadline"] == deadline
    assert "deadline" not in party.patch(settings={"turn_seconds": None})["table"]


def test_a_pause_comes_before_each_automatic_move(api):
    party = api.table("Ann Robo*", settings={"pause_ms": 150, "auto_deal": True})
    with party.stream() as stream:
        next(stream)
        assert party.act("Host", "start")["table"]["waiting_for"] == [1]
        times = [when(next(stream)["events"][0]["at"]) for _ in range(3)]
    party.send("Host", "DELETE")
    assert min(times[1] - times[0], times[2] - times[1]) >= timedelta(milliseconds=150)


def test_with_no_pause_automatic_moves_are_in_the_reply(api):
    party = api.table("Ann Bo Robo*", settings={"auto_deal": True}).start("7H")
    update = party.act("Bo", "guess", guess="7")
    assert {event["guessed"]["seat"] for event in update["events"] if "guessed" in event} == {1, 2}
    assert update["table"]["waiting_for"] == [1]


@pytest.mark.parametrize("game", [DEALER, DRINKING, STUD, HOLDEM])
def test_a_table_of_bots_plays_to_the_end_with_no_further_request(api, other_api, game):
    party = api.table("A* B* C* D* E* F* G*", game)
    with party.via(other_api).stream() as stream:
        party.start()
        assert any(update["table"]["status"] == "finished" for update in stream)
    log = party.log()
    assert [event["seq"] for event in log] == list(range(1, len(log) + 1))
