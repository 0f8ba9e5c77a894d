"""A person's seat is `connected` while its own token follows the table on any server."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import redis

from croupier.redis import keys
from tests.support.api import Api, code, ok
from tests.support.servers import ForkedServer, eventually
from tests.support.sockets import RawSocket, Socket

PROMISED = 5  # seconds, from a clean close until followers hear of it
QUICK = "heartbeat=1"  # so that a lease lasts 7 seconds


def here(table):
    return {seat["name"] for seat in table["seats"] if seat.get("connected")}


def heard(stream, names):
    """The updates up to the first in which just those are connected."""
    updates = []
    for update in stream:
        updates.append(update)
        if here(update["table"]) == names:
            return updates
    raise AssertionError("the stream ended")


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("quick"), test_timers=QUICK, rate_limits="off") as server:
        yield server


@pytest.fixture
def beside_quick(tmp_path, quick):
    with ForkedServer(tmp_path, redis_url=quick.redis_url, test_timers=QUICK) as server:
        yield server


@pytest.mark.any_redis
def test_each_way_of_following_connects_its_seat_and_a_close_is_heard_with_no_event(api, other_api):
    party = api.table("Ann Bo Cy Robo*")
    far, before = party.via(other_api), party.view()
    assert [seat.get("connected") for seat in before["seats"]] == [False, False, False, None]

    with party.stream() as watcher, Socket(party, "Host") as host, ThreadPoolExecutor() as pool:
        with far.stream("Ann") as ann, Socket(far, "Bo") as bo:
            assert "Ann" in here(next(ann)["table"])
            assert "Bo" in here(bo.next()["update"]["table"])
            poll = pool.submit(far.poll, "Cy", after=before["version"], wait=2)
            updates = heard(watcher, {"Ann", "Bo", "Cy"})
            assert here(poll.result()["table"]) == here(party.view()) == {"Ann", "Bo", "Cy"}
        closed = time.monotonic()
        updates += heard(watcher, set())
        assert time.monotonic() - closed < 3 * PROMISED
        assert watcher.heartbeats == 0
        eventually(lambda: here(host.next()["update"]["table"]))
        eventually(lambda: not here(host.next()["update"]["table"]))

    assert [event for it in updates for event in it["events"]] == []
    assert {it["table"]["version"] for it in updates} == {before["version"]}
    assert party.view() == before


def test_only_a_seats_own_token_connects_it_and_only_by_waiting(api):
    party = api.table()
    with party.stream("Host", seat=0) as host, party.stream() as spectator:
        assert here(next(host)["table"]) == here(next(spectator)["table"]) == set()
        assert here(party.poll("Bo")["table"]) == set()
        wrong = api.get(f"{party.path}/events?wait=1", token="s2_" + "0" * 40)
        assert code(wrong) == (401, "unauthorized")
        assert here(party.view("Cy")) == set()


@pytest.mark.any_redis
def test_every_reply_and_every_servers_update_for_a_move_says_who_is_connected(api, other_api):
    party = api.table().start("6H")
    with party.stream("Ann") as near, party.via(other_api).stream("Cy") as far:
        for stream in (near, far):
            heard(stream, {"Ann", "Cy"})
        replies = [party.act("Bo", "guess", key="once", guess="9") for _ in range(2)]
        for update in (*replies, next(near), next(far)):
            assert (bool(update["events"]), here(update["table"])) == (True, {"Ann", "Cy"})
        assert here(party.join("Di")["table"]) == {"Ann", "Cy"}
        assert here(ok(party.send("Host", "DELETE", "/seats/0"))["table"]) == {"Cy"}


def test_a_quick_return_to_any_server_or_the_close_of_a_second_tab_shows_nothing(api, other_api):
    party = api.table()
    with party.stream() as watcher, party.stream("Bo"), ExitStack() as opened:
        with party.stream("Ann"), party.stream("Bo"), party.stream("Cy"):
            heard(watcher, {"Ann", "Bo", "Cy"})
            opened.enter_context(party.via(other_api).stream("Bo"))
        time.sleep(1)  # long enough to be heard of, were there no grace
        opened.enter_context(party.via(other_api).stream("Ann"))
        # Cy closed with the others, so by now they would have gone too.
        assert len(heard(watcher, {"Ann", "Bo"})) == 1
        assert here(party.patch(settings={"locked": True})["table"]) == {"Ann", "Bo"}
        assert next(watcher)["events"]


def test_a_long_poll_returns_for_whoever_comes_or_goes_even_between_two_polls(api):
    party = api.table()

    def poll(last):
        began = time.monotonic()
        update = party.poll(after=last["next_after"], check=last["next_check"], wait=30)
        assert (time.monotonic() - began < 3 * PROMISED, update["events"], update["reset"]) == (
            True,
            [],
            False,
        )
        return update

    first = party.poll()
    with party.stream("Ann"):
        second = poll(first)
        assert here(second["table"]) == {"Ann"}
    assert here(poll(second)["table"]) == set()


def test_polls_that_open_together_all_return_with_the_move(api):
    party = api.table()
    after = party.view()["version"]
    with ThreadPoolExecutor() as pool, party.stream() as watcher:
        polls = [pool.submit(party.poll, name, after=after, wait=30) for name in ("Ann", "Bo", "Cy")]
        heard(watcher, {"Ann", "Bo", "Cy"})
        party.start()
        assert all(poll.result()["events"] for poll in polls)


def test_a_poll_that_hears_of_an_arrival_and_of_no_move_returns_with_that(api):
    party = api.table()
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(party.poll, "Ann", wait=30)
        eventually(lambda: here(party.view()))
        with party.stream("Bo"):
            assert here(poll.result(3 * PROMISED)["table"]) == {"Ann", "Bo"}


def test_an_apps_feed_has_no_word_of_it(alpha):
    party = alpha.table()
    feed = alpha.feed()
    with party.stream("Ann") as ann:
        assert here(next(ann)["table"]) == {"Ann"}
        assert feed.of(party.id) == []
        party.start()
        (change,) = feed.of(party.id)
    assert "connected" not in str(change)


def test_a_killed_servers_seats_go_and_those_of_a_living_one_stay(quick, beside_quick):
    party = Api(quick.url).table()
    with party.stream("Ann") as ann, party.via(Api(beside_quick.url)).stream("Bo"):
        heard(ann, {"Ann", "Bo"})
        beside_quick.kill()
        killed = time.monotonic()
        assert len(heard(ann, {"Ann"})) == 1
        assert time.monotonic() - killed < 3 * 8


def test_a_server_that_stops_leaves_its_seats_only_the_grace(tmp_path, quick):
    party = Api(quick.url).table()
    with ForkedServer(tmp_path, redis_url=quick.redis_url) as slow, party.via(Api(slow.url)).stream("Bo"):
        assert here(party.view()) == {"Bo"}
        slow.stop()
        eventually(lambda: not here(party.view()), 3 * PROMISED)


def test_a_socket_that_answers_no_ping_is_away_until_it_speaks(quick):
    party = Api(quick.url).table()
    with party.stream() as watcher, Socket(party, "Ann"), RawSocket(party, "Bo") as silent:
        heard(watcher, {"Ann", "Bo"})
        assert len(heard(watcher, {"Ann"})) == 1
        silent.send({"type": "ping"})
        heard(watcher, {"Ann", "Bo"})


def test_leases_that_redis_lost_come_back_and_none_outlives_its_table(quick):
    party, store = Api(quick.url).table(), redis.from_url(quick.redis_url)
    with party.stream("Ann") as ann:
        assert store.hdel(keys.table(party.id), "leases") == 1
        eventually(lambda: here(party.view()) == {"Ann"})
        party.send("Host", "DELETE")
        list(ann)
    time.sleep(PROMISED)
    assert store.keys(f"*{party.id}*") == []


def test_a_seats_poll_waits_although_redis_lacks_its_lease(api, server):
    party = api.table()
    with party.stream("Ann") as ann:
        first = next(ann)
        assert redis.from_url(server.redis_url).hdel(keys.table(party.id), "leases") == 1
        for position in ({}, {"check": first["next_check"]}):
            began = time.monotonic()
            update = party.poll("Ann", after=first["next_after"], wait=1, **position)
            assert (time.monotonic() - began >= 1, here(update["table"])) == (True, {"Ann"})


def test_a_poll_that_is_refused_connects_no_seat(tmp_path):
    with ForkedServer(tmp_path, max_streams=1) as server:
        party = Api(server.url).table()
        with party.stream("Bo"):
            assert code(party.send("Ann", "GET", "/events?wait=1")) == (429, "too_many_streams")
            assert here(party.view()) == {"Bo"}


def test_it_adds_no_command_to_a_move(tmp_path):
    def commands_of_moves():
        party.patch(settings={"locked": False})
        with store.monitor() as monitor:
            for number in range(10):
                party.patch(settings={"pause_ms": number + 1})
            store.echo(f"done {party.id}")
            seen = iter(lambda: monitor.next_command()["command"], f"ECHO done {party.id}")
            return [it.split()[0] for it in seen if party.id in it]

    with ForkedServer(tmp_path, test_timers="heartbeat=3600") as server:
        party, store = Api(server.url).table(), redis.from_url(server.redis_url)
        alone = commands_of_moves()
        with party.stream() as watcher, Socket(party, "Ann"), party.stream("Bo"):
            heard(watcher, {"Ann", "Bo"})
            assert commands_of_moves() == alone
