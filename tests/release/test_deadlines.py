"""A deadline fires once, whichever version set it.

Reading a table could wake its clock, so these tests wait by watching the metrics.
"""

import time
from datetime import datetime
from itertools import cycle, islice

from tests.release.support.releases import DRINKING, MARKS, SHORT_RULES
from tests.support.api import Api
from tests.support.metrics import clock_commits
from tests.support.servers import RedisServer, Server, eventually

pytestmark = MARKS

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


def test_deadlines_that_the_release_stored_fire_after_a_restart_on_todays_code(release, tmp_path):
    with release.server(tmp_path) as old:
        tables = [on_the_clock(release.api(old), game, turn_seconds=15) for game in release.games]
        assert not clock_commits(old)
    with Server(tmp_path) as today:
        eventually(lambda: clock_commits(today) >= len(tables), PATIENCE_SECONDS)
        for party, table in tables:
            check_it_fired_once(party.via(Api(today.url)), table)


def test_bots_that_were_playing_on_the_release_finish_their_rounds(release, tmp_path):
    with release.server(tmp_path) as old:
        settings = {"pause_ms": 60_000, "auto_deal": True}
        parties = [
            release.api(old).table("A* B* C*", game, settings=settings, **SHORT_RULES[game]).start()
            for game in release.games
        ]
    with Server(tmp_path) as today:
        parties = [party.via(Api(today.url)) for party in parties]
        for party in parties:
            assert party.patch(settings={"pause_ms": 1})["table"]["status"] == "playing"
        for party in parties:
            eventually(lambda party=party: party.view()["status"] == "finished", PATIENCE_SECONDS)


def test_a_server_that_was_idle_fires_a_deadline_that_the_release_set_and_left(release, tmp_path):
    """1.0 tells no other server of its deadlines, so today's code has to look for them."""
    with RedisServer(tmp_path) as store, Server(tmp_path / "new", redis_url=store.url) as today:
        with release.server(tmp_path / "old", redis_url=store.url) as old:
            party, table = on_the_clock(release.api(old), DRINKING, turn_seconds=5)
            old.kill()
            assert time.time() < seconds(table["deadline"])
        eventually(lambda: clock_commits(today), PATIENCE_SECONDS)
        check_it_fired_once(party.via(Api(today.url)), table)


def test_the_release_does_not_put_off_deadlines_of_tables_that_it_cannot_read(release, tmp_path):
    with (
        RedisServer(tmp_path) as store,
        release.server(tmp_path / "old", redis_url=store.url, workers=2) as old,
        Server(tmp_path / "new", redis_url=store.url) as today,
    ):
        api = Api(today.url)
        tables = [on_the_clock(api, game, turn_seconds=3) for game in islice(cycle(release.games), 21)]
        for party, table in tables:
            fired = party.poll(after=table["version"], wait=30)["events"]
            assert fired
            assert seconds(fired[0]["at"]) - seconds(table["deadline"]) < 3 * PROMISED_SECONDS
            check_it_fired_once(party, table)
        assert not clock_commits(old)
