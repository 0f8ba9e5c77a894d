"""The release stops in mid-round, and today's server starts on its data directory.

The release goes on serving a copy of that directory, and so says what today's server must answer.
"""

import shutil
from random import Random

import pytest

from tests.release.support.checkout import GAMES, MARKS, old_api, old_server, old_spec
from tests.release.support.evening import STOPS, Evening, next_move
from tests.support.api import Api, code, ok
from tests.support.faults.crowd import UNLIMITED
from tests.support.history import check_history
from tests.support.replies import assert_kept
from tests.support.servers import Server

pytestmark = MARKS


def check_what_was_stored(evening, old, new):
    for who in old.tokens:
        assert_kept(old.view(who), new.view(who))
    assert_kept(old.view("Host", seat=0), new.view("Host", seat=0))
    assert new.view()["status"] == "playing"
    assert "deadline" in new.view()

    log = old.log()
    assert_kept(log, new.log())
    assert [event["text"] for event in new.log()] == [event["text"] for event in log]
    with new.stream("Zoë", headers={"Last-Event-ID": "3"}) as stream:
        assert_kept(log[3:], stream.until(len(log)))
    for token in evening.dead_tokens:
        assert code(new.api.get(new.path, token=token)) == (401, "unauthorized")


def check_retries(evening, new):
    """A replay has the table as it is now, and all else as it was."""
    version = new.view()["version"]
    for exchange in evening.exchanges:
        again = exchange.again(new.api)
        assert again.status_code == exchange.status, (exchange.path, again.text)
        assert_kept(exchange.reply, again.json(), ignoring={"table", "has_more"})
        assert (again.json()["table"]["id"], again.json()["table"]["version"]) == (new.id, version)


def finish_the_round_on_both(old, new):
    """The same moves have the same results, so the cards that nobody has seen came through too."""
    rng = Random(0)
    while old.view()["status"] == "playing":
        who, action, body = next_move(rng, old)
        assert_kept(
            old.act(who, action, **body),
            new.act(who, action, **body),
            ignoring={"at", "deadline", "expires_at"},
        )


def play_another_round(new):
    assert new.join("Late")["seat"] == 5
    rng, rounds = Random(0), new.view()["round"]
    new.patch(settings={"auto_deal": True})
    table = new.act("Host", "start")["table"]
    while table["status"] == "playing":
        who, action, body = next_move(rng, new)
        table = new.act(who, action, **body)["table"]
    assert table["round"] == rounds + 1
    assert [event["seq"] for event in new.log()] == list(range(1, table["version"] + 1))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory, release_server):
    folder, copy = tmp_path_factory.mktemp("upgraded"), tmp_path_factory.mktemp("copy")
    with old_server(folder, **UNLIMITED) as release:
        api = old_api(release)
        evenings = {stop: Evening(api, *stop) for stop in STOPS}
    shutil.copytree(folder / "data", copy / "data", ignore=shutil.ignore_patterns("*.sock"))
    with old_server(copy, **UNLIMITED) as release, Server(folder, **UNLIMITED) as today:
        yield evenings, old_api(release), Api(today.url)
    assert '"level":"error"' not in today.log


@pytest.mark.parametrize("stop", STOPS, ids=" at ".join)
def test_a_table_opens_with_its_tokens_code_receipts_and_log_and_plays_on(upgraded, stop):
    evenings, *apis = upgraded
    evening = evenings[stop]
    old, new = map(evening.party.via, apis)
    check_what_was_stored(evening, old, new)
    check_retries(evening, new)
    check_history(new)  # worked out from the log, since the release kept none
    finish_the_round_on_both(old, new)
    check_retries(evening, new)  # now from today's format
    play_another_round(new)
    check_history(new)

    assert new.send("Host", "DELETE").status_code == 204
    assert code(new.api.post("/v1/join", {"code": new.code, "name": "Di"})) == (404, "code_not_found")


def test_those_tables_cover_every_game_and_every_request_that_takes_a_key(upgraded):
    evenings, old, _ = upgraded
    assert {game for game, _ in STOPS} == {it["id"] for it in ok(old.get("/v1/games"))["games"]} == {*GAMES}
    spec = old_spec()
    paths = {exchange.path for evening in evenings.values() for exchange in evening.exchanges}
    assert {spec.operation("POST", path)["operationId"] for path in paths} == {
        item["post"]["operationId"] for item in spec.document["paths"].values() if "post" in item
    }
