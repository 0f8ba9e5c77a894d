"""One feed for all of an app's tables, read from two servers in turn."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import code
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.story import DRINKING
from tests.support.servers import eventually

pytestmark = pytest.mark.any_redis


def as_fed(update):
    """The feed does not say who is connected."""
    seats = [
        {name: it for name, it in seat.items() if name != "connected"} for seat in update["table"]["seats"]
    ]
    return update | {"table": update["table"] | {"seats": seats}}


def test_without_a_cursor_the_feed_starts_from_now(alpha):
    party = alpha.table()
    feed = alpha.feed()
    assert feed.of(party.id) == []
    started = party.act("Host", "start")
    assert feed.of(party.id) == [{"table_id": party.id, "update": as_fed(started)}]


def test_neighbouring_changes_merge_and_a_cursor_can_be_read_again(alpha):
    feed = alpha.feed()
    cursor, party = feed.cursor, alpha.table().start("6H", dealer=0)
    party.act("Bo", "guess", guess="2")
    (change,) = feed.of(party.id)
    assert change["update"] == as_fed(party.poll("Host", after=0))
    assert "'6H'" not in str(change)
    feed.cursor = cursor
    assert feed.of(party.id) == [change, change]


def test_every_event_comes_once_and_in_order_while_tables_change_under_the_reader(alpha):
    def play(party):
        for number in range(8):
            party.patch(metadata=str(number))

    feed = alpha.feed()
    parties = [alpha.table() for _ in range(4)]
    with ThreadPoolExecutor(8) as threads:
        playing = [threads.submit(play, party) for party in parties * 2]
        while not all(it.done() for it in playing):
            feed.read(wait=0.1)
    assert [it.result() for it in playing]
    assert [feed.events(party.id) for party in parties] == [party.log() for party in parties]


def test_more_than_a_page_comes_in_pages(alpha):
    feed = alpha.feed()
    parties = [alpha.table("") for _ in range(101)]
    first = feed.read()
    assert (len(first["changes"]), first["has_more"]) == (100, True)
    assert not feed.read()["has_more"]
    assert sorted(change["table_id"] for change in feed.changes) == sorted(party.id for party in parties)


def test_the_moves_of_bots_and_the_clock_are_in_the_feed(alpha):
    feed = alpha.feed()
    bots = alpha.table("Ann* Bo*", DRINKING, settings={"pause_ms": 1, "auto_deal": True}).start()
    timed = alpha.table(settings={"turn_seconds": 1}).start()
    eventually(lambda: "timed_out" in [event["type"] for event in feed.events(timed.id)])
    timed.act("Host", "abandon")
    eventually(lambda: bots.view()["status"] == "finished", 30)
    assert [feed.events(party.id) for party in (bots, timed)] == [bots.log(), timed.log()]


def test_a_deletion_is_told_once_and_after_what_was_unread(alpha):
    feed, party = alpha.feed(), alpha.table(game=HOLDEM).start()
    party.act("Host", "fold")
    whole = party.poll("Host", after=0)
    assert [party.send("Host", "DELETE").status_code for _ in range(2)] == [204, 404]
    assert {party.send("Host", "GET", tail).status_code for tail in ("", "/events", "/rounds")} == {404}
    assert party.id not in alpha.ids()
    assert feed.of(party.id) == [
        {"table_id": party.id, "update": as_fed(whole)},
        {"table_id": party.id, "deleted": True},
    ]


def test_a_waiting_feed_returns_at_the_next_move_on_either_server(api, alpha):
    party = alpha.table().via(api)
    feed = alpha.feed()
    with ThreadPoolExecutor() as threads:
        for number in range(2):
            waiting = threads.submit(feed.read, wait=30)
            time.sleep(0.2)
            assert not waiting.done()
            moved = party.patch(metadata=str(number))
            # Sooner than the look that a feed takes every 15 seconds, whatever it has heard.
            assert waiting.result(10)["changes"] == [{"table_id": party.id, "update": as_fed(moved)}]


def test_a_wait_in_which_nothing_happens_gives_the_same_cursor(alpha):
    feed, began = alpha.feed(), time.monotonic()
    assert {"changes": [], "next_cursor": feed.cursor, "has_more": False, "reset": False} == feed.read(
        wait=0.2
    )
    assert time.monotonic() - began >= 0.2


def test_a_mangled_cursor_or_another_apps_is_refused(alpha, beta):
    cursor = alpha.feed().cursor
    for wrong in (cursor[:-2], cursor[1:], "é", "=", "AAAA", beta.feed().cursor):
        assert code(alpha.send("GET", "/v1/feed", params={"cursor": wrong})) == (422, "invalid_request")
