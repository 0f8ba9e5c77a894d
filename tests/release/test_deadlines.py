"""Deadlines pass between the versions. Where a request might wake the clock, tests watch the metrics."""

import time
from datetime import datetime

import pytest

from tests.release.support.checkout import DRINKING, GAMES, MARKS, old_api, old_server
from tests.release.support.metrics import clock_commits
from tests.support.api import Api
from tests.support.servers import RedisServer, Server, eventually

pytestmark = [*MARKS, pytest.mark.usefixtures("release_server")]

PROMISED_SECONDS = 1
PATIENCE_SECONDS = 60


def seconds(moment):
    return datetime.fromisoformat(moment).timestamp()


def on_the_clock(api, game, turn_seconds):
    """A table, and the view of it that names its first deadline."""
    party = api.table(game=game, settings={"turn_seconds": turn_seconds})
    return party, party.act("Host", "start")["table"]


def check_it_fired_once(party, table):
    first, *rest = party.log()[table["version"] :]
    assert first["type"] == "timed_out"
    assert seconds(first["at"]) >= seconds(table["deadline"])
    timeouts = [seconds(event["at"]) for event in rest if event["type"] == "timed_out"]
    assert all(at - seconds(first["at"]) >= table["settings"]["turn_seconds"] for at in timeouts)


def test_deadlines_that_the_release_stored_fire_after_a_restart_on_todays_code(tmp_path):
    with old_server(tmp_path) as release:
        tables = [on_the_clock(old_api(release), game, turn_seconds=15) for game in GAMES]
        assert not clock_commits(release)
    with Server(tmp_path) as today:
        eventually(lambda: clock_commits(today) >= len(tables), PATIENCE_SECONDS)
        for party, table in tables:
            check_it_fired_once(party.via(Api(today.url)), table)


def test_bots_that_were_playing_on_the_release_finish_their_rounds(tmp_path):
    with old_server(tmp_path) as release:
        settings = {"pause_ms": 60_000, "auto_deal": True}
        parties = [old_api(release).table("A* B* C*", game, settings=settings).start() for game in GAMES]
    with Server(tmp_path) as today:
        for party in (party.via(Api(today.url)) for party in parties):
            assert party.patch(settings={"pause_ms": 1})["table"]["status"] == "playing"
            eventually(lambda party=party: party.view()["status"] == "finished", PATIENCE_SECONDS)


def test_a_replica_that_was_idle_fires_a_deadline_that_the_release_set_and_left(tmp_path):
    """The release tells nobody of its deadlines, so today's code has to look for them."""
    with RedisServer(tmp_path) as store, Server(tmp_path / "new", redis_url=store.url) as today:
        with old_server(tmp_path / "old", redis_url=store.url) as release:
            party, table = on_the_clock(old_api(release), DRINKING, turn_seconds=5)
            release.kill()
            assert time.time() < seconds(table["deadline"])
        eventually(lambda: clock_commits(today), PATIENCE_SECONDS)
        check_it_fired_once(party.via(Api(today.url)), table)


def test_the_release_does_not_put_off_deadlines_of_tables_that_it_cannot_read(tmp_path):
    with (
        RedisServer(tmp_path) as store,
        old_server(tmp_path / "old", redis_url=store.url, workers=2) as release,
        Server(tmp_path / "new", redis_url=store.url) as today,
    ):
        api = Api(today.url)
        tables = [on_the_clock(api, game, turn_seconds=3) for game in GAMES * 7]
        for party, table in tables:
            fired = party.poll(after=table["version"], wait=30)["events"]
            assert fired
            assert seconds(fired[0]["at"]) - seconds(table["deadline"]) < 3 * PROMISED_SECONDS
            check_it_fired_once(party, table)
        assert not clock_commits(release)
