"""A release stops in mid-round, and today's server starts on its data directory.

The release goes on serving a copy of that directory, and today's server must answer as it does.
"""

import shutil
from random import Random

from tests.release.support.differences import assert_kept, with_hands_in_seat_order
from tests.release.support.evening import STOPS, Evening, next_move
from tests.release.support.releases import MARKS, V1_0
from tests.support.api import Api, code, ok
from tests.support.faults.crowd import UNLIMITED
from tests.support.history import check_history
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
            with_hands_in_seat_order(old.act(who, action, **body)),
            with_hands_in_seat_order(new.act(who, action, **body)),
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


def check_table(evening, *apis):
    old, new = map(evening.party.via, apis)
    check_what_was_stored(evening, old, new)
    check_retries(evening, new)
    check_history(new)  # 1.0 kept no list of rounds, so it is worked out from the log
    finish_the_round_on_both(old, new)
    check_retries(evening, new)  # now from today's format
    play_another_round(new)
    check_history(new)

    assert new.send("Host", "DELETE").status_code == 204
    assert code(new.api.post("/v1/join", {"code": new.code, "name": "Di"})) == (404, "code_not_found")


def check_coverage(release, api, evenings):
    """Every game has a table, and every request of 1.0 is retried. test_stored_by_1_1.py has later ones."""
    listed = {game["id"] for game in ok(api.get("/v1/games"))["games"]}
    assert {game for game, _ in evenings} == listed == {*release.games}
    if release == V1_0:
        paths = {exchange.path for evening in evenings.values() for exchange in evening.exchanges}
        assert {release.operation_at(path) for path in paths} == release.keyed_operations


def test_each_table_opens_with_its_tokens_code_receipts_and_log_and_plays_on(release, tmp_path, subtests):
    folder, copy = tmp_path / "upgraded", tmp_path / "copy"
    with release.server(folder, **UNLIMITED) as old:
        api = release.api(old)
        evenings = {stop: Evening(api, *stop) for stop in STOPS[release]}
        check_coverage(release, api, evenings)
    shutil.copytree(folder / "data", copy / "data", ignore=shutil.ignore_patterns("*.sock"))
    with release.server(copy, **UNLIMITED) as old, Server(folder, **UNLIMITED) as today:
        for stop, evening in evenings.items():
            with subtests.test(" at ".join(stop)):
                check_table(evening, release.api(old), Api(today.url))
    assert '"level":"error"' not in today.log
