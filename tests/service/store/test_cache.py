"""A worker decides a move on the table that it has cached. `far` reaches Redis through a proxy."""

import os
import time
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from croupier.redis import keys
from croupier.redis.scripts import encode
from croupier.store.cache import TableCache
from croupier.store.commit import Commit, arguments_for
from croupier.store.records import FORMAT, LEEWAY_MS, Entry, Receipt, Record, Snapshot
from croupier.store.scripts import store_script
from tests.support.api import code, ok
from tests.support.faults.harm import COMMIT
from tests.support.faults.near_and_far import near_and_far
from tests.support.servers import eventually
from tests.support.sockets import Socket, refused

LOAD = store_script("croupier.store", "load").sha.encode()


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with near_and_far(tmp_path_factory.mktemp) as servers:
        yield servers


@pytest.fixture
def party(rig):
    """`far` has cached it with Bo to guess Ann's 6♥, and follows no table, so it hears of no change."""
    return rig.far.table().start("6H 9C", dealer=0)


def stored(rig, party):
    revision, record = rig.store.hmget(keys.table(party.id), "revision", "record")
    return Snapshot.decode(FORMAT, revision, record)


def test_a_move_on_a_cached_table_needs_no_load(rig, party):
    def is_made_with_no_load():
        loads = rig.back.hold_request(LOAD)
        loads.released.set()
        party.act("Host", "abandon" if party.via(rig.near).view()["status"] == "playing" else "start")
        return not loads.sprung.is_set()

    eventually(is_made_with_no_load)  # a stalled machine can miss the leeway


def test_a_move_that_only_the_stale_memory_allows_is_refused(rig, party):
    party.via(rig.near).act("Bo", "guess", guess="6")
    assert code(party.attempt("Bo", "guess", guess="6")) == (409, "action_not_available")


def test_a_move_that_only_the_stale_memory_refuses_is_made(rig, party):
    version = party.via(rig.near).act("Bo", "guess", guess="6")["next_after"]
    assert party.act("Ann", "deal", if_version=version)["events"][0]["seq"] == version + 1


def test_a_token_is_judged_by_the_stored_table(rig, party):
    party.tokens["New"] = ok(party.via(rig.near).send("Host", "POST", "/seats/1/token"))["token"]
    assert code(party.attempt("Bo", "guess", guess="2")) == (401, "unauthorized")
    party.tokens["Newer"] = ok(party.via(rig.near).send("Host", "POST", "/seats/1/token"))["token"]
    assert party.act("Newer", "guess", guess="2")["events"]


def test_a_request_that_changes_nothing_in_memory_is_decided_on_the_stored_table(rig, party):
    party.via(rig.near).patch(settings={"locked": True})
    assert party.patch(settings={"locked": False})["events"]


def test_a_retry_that_would_be_legal_again_is_a_replay(party):
    first = party.act("Host", "abandon", "a key")["events"]
    party.start()
    assert party.act("Host", "abandon", "a key")["events"] == first
    assert party.view()["status"] == "playing"


def test_a_table_that_was_deleted_elsewhere_stays_deleted(rig, party):
    party.via(rig.near).send("Host", "DELETE")
    assert code(party.attempt("Bo", "guess", guess="2")) == (404, "table_not_found")
    assert not rig.store.exists(keys.table(party.id))


@pytest.mark.parametrize(
    ("field", "value", "refusal"), [("record", b"?", "table_corrupt"), ("format", 99, "store_unavailable")]
)
def test_memory_does_not_cover_for_a_table_that_cannot_be_read(rig, party, field, value, refusal):
    rig.store.hset(keys.table(party.id), field, value)
    assert code(party.attempt("Bo", "guess", guess="2"))[1] == refusal
    assert rig.store.hget(keys.table(party.id), field) == (value if field == "record" else b"99")


@pytest.mark.parametrize(
    ("last_ago", "ahead", "is_stored"),
    [(60_000, 0, True), (60_000, -3 * LEEWAY_MS, False), (60_000, 30_000, False), (-30_000, 0, False)],
)
def test_the_script_takes_only_a_time_near_its_own_and_not_before_the_last(
    rig, party, last_ago, ahead, is_stored
):
    def commits():
        seconds, microseconds = rig.store.time()
        now = 1000 * seconds + microseconds // 1000
        rig.store.hset(keys.table(party.id), "revision", (now - last_ago).to_bytes(6) + os.urandom(8))
        before = stored(rig, party)
        after = Snapshot.new(replace(before.record, changed_at=now + ahead), before.table)
        receipt, entries = Receipt(os.urandom(12), bytes(8), 1, 1, 0), [Entry(now, "", "", {})]
        commit = Commit(before, after, entries, [], None, "h", receipt, from_cache=True)
        declared, packed = encode(arguments_for(commit, ""))
        return rig.store.eval(
            store_script("croupier.store", "commit", "for_apps").source, len(declared), *declared, packed
        )[0]

    assert eventually(commits) if is_stored else not commits()


def test_a_move_that_was_slow_to_reach_redis_is_decided_again_at_the_right_time(rig):
    def is_decided_again():
        party = rig.far.table().start("6H 9C", dealer=0)
        hold = rig.back.hold_request(COMMIT)
        with Socket(party, "Bo") as socket:
            socket.send({"id": "", "action": "guess", "body": {"guess": "2"}})
            assert hold.sprung.wait(15)
            held_at = rig.store.time()
            time.sleep(2 * LEEWAY_MS / 1000)
            hold.released.set()
            assert socket.answer()["type"] == "reply"
        return stored(rig, party).record.changed_at > 1000 * held_at[0] + held_at[1] // 1000 + LEEWAY_MS

    eventually(is_decided_again)  # only a move from the cache is, and a stalled worker pauses its cache


@pytest.mark.parametrize("cut", [True, False])
def test_readers_hear_of_a_commit_whose_reply_was_lost_and_whose_announcement_was_skipped(rig, party, cut):
    with party.stream() as stream, Socket(party, "Cy") as watcher:
        next(stream)
        watcher.next()
        eventually(lambda: rig.store.pubsub_numsub(keys.channel(party.id))[0][1])
        abandoned = party.act("Host", "abandon")["next_after"]
        assert stream.until(abandoned) == watcher.until(abandoned)  # so both are idle
        lost = rig.back.lose_reply(b"round_started", cut=cut, meanwhile=lambda: time.sleep(0.1))
        response = party.attempt("Host", "start", "a key")
        assert (lost.is_set(), response.status_code) == (True, 200 if cut else 503)
        party.act("Host", "start", "a key")  # a replay, unless a stalled machine made it miss the leeway
        version = party.view()["version"]
        assert stream.until(version)[-1] == watcher.until(version)[-1] == party.log()[-1]
        assert stream.heartbeats == watcher.heartbeats == 0


def test_a_move_by_socket_whose_reply_from_redis_never_comes_is_a_503_and_its_retry_a_replay(rig, party):
    with Socket(party, "Bo") as socket:
        rig.back.lose_reply(COMMIT, cut=False)
        assert refused(socket.move("guess", "a key", guess="2")) == (503, "store_unavailable")
        assert socket.move("guess", "a key", guess="2")["version"] == party.view()["version"]
    assert [event["type"] for event in socket.events] == ["guessed"]


def test_the_cache_is_bounded_by_bytes_and_forgets_the_table_that_was_kept_longest_ago():
    cache, ids = TableCache(most_bytes=1000), ["a1", "a2", "a3", "a4"]
    cache.set_clock("a1", 0, 0)
    for table_id, size in [("a1", 400), ("a2", 400), ("a1", 300), ("a3", 300), ("a4", 1)]:
        record = Record(b"", b"", {}, 0, 0, None)
        cache.keep(Snapshot(b"", record, SimpleNamespace(id=table_id), bytes(size)))
    assert [table_id for table_id in ids if cache.get(table_id)] == ["a1", "a3", "a4"]


def test_the_cache_pauses_for_a_while_after_a_commit_that_came_too_late():
    cache = TableCache(most_bytes=1000)
    cache.set_clock("a1", 0, 0)
    cache.keep(Snapshot(b"", Record(b"", b"", {}, 0, 0, None), SimpleNamespace(id="a1"), b""))
    cache.pause()
    assert not cache.get("a1")
    eventually(lambda: cache.get("a1"))
