"""After a restore from a backup, other events take the numbers of lost ones. Every follower is told."""

import base64
import zlib
from contextlib import ExitStack

import msgspec
import pytest

from tests.support.api import Api
from tests.support.apps import Backend, declared, key_of
from tests.support.faults import harm
from tests.support.servers import ForkedServer, eventually
from tests.support.sockets import Socket


@pytest.fixture
def app(quiz_server):
    harm.wait_until_ready(quiz_server)
    return Backend(Api(quiz_server.url), "quiz")


def place(update):
    return {"after": update["next_after"], "check": update["next_check"]}


def first_updates(party, **place):
    """By each way of following a table."""
    with (
        party.stream(**place) as stream,
        party.stream(headers={"Last-Event-ID": str(place["after"])}, check=place["check"]) as resumed,
        Socket(party, "Bo", **place) as socket,
    ):
        return [party.poll(**place), next(stream), next(resumed), socket.next()["update"]]


@pytest.mark.parametrize("since", [1, 3])
def test_a_follower_that_read_lost_events_gets_a_reset_and_one_that_did_not_gets_none(
    app, quiz_server, own_redis, since
):
    party = app.table()
    kept, behind = party.patch(metadata="kept"), app.feed()
    ahead = app.feed()
    with harm.undone(own_redis):
        lost = party.patch(metadata="lost")
        assert ahead.events(party.id) == lost["events"]
    harm.wait_until_ready(quiz_server)
    later = [event for number in range(since) for event in party.patch(metadata=str(number))["events"]]

    assert [(it["reset"], it["events"]) for it in first_updates(party, **place(lost))] == [
        (True, later[1:])
    ] * 4
    assert [(it["reset"], it["events"]) for it in first_updates(party, **place(kept))] == [(False, later)] * 4
    assert not party.poll(**place(party.poll(**place(lost))))["reset"]
    assert behind.events(party.id) == later
    ahead.of(party.id, reset=True)
    last = party.patch(metadata="last")["events"]
    assert ahead.events(party.id) == lost["events"] + later[1:] + last


def test_a_stream_that_stays_open_gets_a_reset_though_the_log_has_grown_again(
    tmp_path, app, quiz_server, own_redis
):
    party = app.table()
    with (
        party.stream() as stream,
        ForkedServer(tmp_path, redis_url=own_redis.url, **declared("quiz")) as other,
    ):
        with ExitStack() as meanwhile:
            with harm.undone(own_redis):
                stream.until(party.patch(metadata="lost")["next_after"])
                meanwhile.enter_context(harm.suspended(quiz_server))
            harm.wait_until_ready(other)
            for number in range(2):
                party.via(Api(other.url)).patch(metadata=str(number))
        assert next(stream)["reset"]


def test_every_page_of_a_log_has_a_check_that_the_next_accepts(app):
    party = app.table().start()
    page, log = party.poll(after=0, limit=2), []
    while page["events"]:
        log += page["events"]
        page = party.poll(**place(page), limit=2)
        assert (page["reset"], len(page["events"]) <= 2) == (False, True)
    assert (log, place(page)) == (party.log(), place(party.poll()))


def test_a_browser_that_reconnects_by_itself_is_not_judged_by_its_first_check(app):
    party = app.table()
    first, later = party.poll(), party.patch(metadata="later")
    with party.stream(headers={"Last-Event-ID": str(later["next_after"])}, **place(first)) as stream:
        assert not next(stream)["reset"]


def test_events_that_replace_lost_ones_come_under_other_webhook_ids(app, quiz_server, own_redis, receiver):
    def is_settled():
        return not own_redis.client.hexists(key_of("quiz", party.id, "deliveries"), party.id)

    def told_of(change):
        before = len(receiver.hooks(party.id))
        change()
        hook = eventually(lambda: receiver.hooks(party.id)[before:])[0]
        eventually(is_settled)
        return hook

    def story():
        return [told_of(it) for it in (party.start, lambda: party.send("Host", "DELETE"))]

    party = app.table()
    eventually(lambda: receiver.events(party.id) and is_settled())
    with harm.undone(own_redis):
        lost = story()
    harm.wait_until_ready(quiz_server)
    again = story()
    assert lost[0].update["next_after"] == again[0].update["next_after"]
    assert len({hook.id for hook in lost + again}) == 4


def test_a_cursor_from_release_1_1_goes_on(app):
    feed = app.feed()
    whole = base64.urlsafe_b64decode(feed.cursor + "==")
    counts = msgspec.msgpack.encode(msgspec.msgpack.decode(whole[:-4])[:32])
    feed.cursor = (
        base64.urlsafe_b64encode(counts + zlib.crc32(b"quiz" + counts).to_bytes(4)).decode().rstrip("=")
    )
    party = app.table()
    assert (feed.events(party.id), feed.cursor) == (party.log(), app.feed().cursor)
