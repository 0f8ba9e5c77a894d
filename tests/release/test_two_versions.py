"""A release's server and today's share one Redis, and single requests cross from one to the other."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.release.support.differences import assert_kept
from tests.release.support.releases import DEALER, LAST, MARKS
from tests.service.store.stored_format import dump
from tests.support.api import Api, Party, code, ok
from tests.support.apps import unique
from tests.support.faults.crowd import UNLIMITED
from tests.support.servers import RedisServer, Server

pytestmark = MARKS

NEW_TABLE = {"game": DEALER, "players": [{"name": "Ann"}, {"name": "Bo"}, {"name": "Robo", "bot": True}]}
TRY_ELSEWHERE = (503, "store_unavailable")


@pytest.fixture(scope="module")
def pair(tmp_path_factory, release):
    with (
        RedisServer(tmp_path_factory.mktemp("redis")) as redis,
        release.server(tmp_path_factory.mktemp("old"), redis_url=redis.url, **UNLIMITED) as old,
        Server(tmp_path_factory.mktemp("new"), redis_url=redis.url, **UNLIMITED) as today,
    ):
        yield redis.client, release.api(old), Api(today.url)
    assert '"level":"error"' not in old.log + today.log


@pytest.fixture
def store(pair):
    pair[0].flushall()
    return pair[0]


@pytest.fixture
def old(pair):
    return pair[1]


@pytest.fixture
def new(pair):
    return pair[2]


def create(api, key):
    return api.post("/v1/tables", NEW_TABLE, key=key)


def tables_in(store):
    return {key.rpartition(b":")[2].decode() for key in store.scan_iter("croupier:*:table:*")}


def test_a_create_made_on_the_release_gives_the_same_table_when_retried_on_todays(store, old, new):
    keys = [unique() for _ in range(100)]  # enough to meet nearly every shard
    created = [ok(create(old, key)) for key in keys]
    assert_kept(created, [ok(create(new, key)) for key in keys])
    assert tables_in(store) == {reply["table"]["id"] for reply in created}


def test_a_create_made_on_todays_is_a_503_when_retried_on_the_release(store, old, new):
    keys = [unique() for _ in range(100)]
    created = [ok(create(new, key)) for key in keys]
    assert {code(create(old, key)) for key in keys} == {TRY_ELSEWHERE}
    assert [ok(create(new, key)) for key in keys] == created
    assert tables_in(store) == {reply["table"]["id"] for reply in created}


def test_a_create_sent_to_both_versions_at_once_makes_one_table(store, old, new):
    made = set()
    with ThreadPoolExecutor(4) as threads:
        for number in range(100):
            key, apis = unique(), [old, new] * 2 if number % 2 else [new, old] * 2
            replies = list(threads.map(create, apis, [key] * 4))
            settled = ok(create(new, key))
            for api, reply in zip(apis, replies, strict=True):
                if api is new or code(reply) != TRY_ELSEWHERE:
                    assert_kept(ok(reply), settled)
            made.add(settled["table"]["id"])
    assert tables_in(store) == made


def test_a_move_sent_to_both_versions_at_once_is_made_once(old, new):
    def guess(party):
        return party.attempt("Bo", "guess", key="k", guess="2")

    with ThreadPoolExecutor(2) as threads:
        for _ in range(30):
            party = old.table().start("7H")
            on_old, on_new = threads.map(guess, [party, party.via(new)])
            if code(on_old) != TRY_ELSEWHERE:
                assert_kept(ok(on_old), ok(on_new))
            assert [event["type"] for event in party.via(new).log()].count("guessed") == 1


def test_the_release_serves_a_table_until_todays_changes_it_and_then_leaves_it_alone(store, old, new):
    key = unique()
    party = Party(old, ok(create(old, key)))
    assert_kept(party.view("Ann"), party.via(new).view("Ann"))
    party.act("Host", "start")

    party.via(new).act("Host", "abandon")
    before = dump(store)
    attempts = [
        *(party.send("Host", "GET", tail) for tail in ("", "/events", "/stream")),
        party.attempt("Host", "start"),
        party.send("Host", "DELETE"),
        old.post("/v1/join", {"code": party.code, "name": "Di"}),
        create(old, key),
    ]
    assert {code(attempt) for attempt in attempts} == {TRY_ELSEWHERE}
    assert dump(store) == before


def test_todays_stream_carries_the_moves_that_the_release_commits(old, new):
    party = old.table().start("7H")
    with party.via(new).stream("Bo") as stream:
        next(stream)
        for guess in "23":
            made = party.act("Bo", "guess", guess=guess)
            assert_kept(made["events"], stream.until(made["next_after"]))


def test_the_releases_stream_falls_silent_when_todays_changes_its_table_and_resumes_there(
    tmp_path, server, api
):
    """Only with the last release, since the wait for a heartbeat is long."""
    with LAST.server(tmp_path, redis_url=server.redis_url, **UNLIMITED) as old:
        party = LAST.api(old).table().start("7H")
        with party.stream() as stream:
            seen = next(stream)["next_after"]
            made = party.via(api).act("Bo", "guess", guess="2")
            assert next(line for line in stream.lines if line).startswith(":"), "only a heartbeat may come"
    with party.via(api).stream(headers={"Last-Event-ID": str(seen)}) as stream:
        assert stream.until(made["next_after"]) == made["events"]
