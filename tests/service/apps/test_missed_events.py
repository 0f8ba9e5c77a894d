"""An app is told of every event that it can no longer be given."""

import threading

import pytest

from croupier.redis import keys
from tests.support.api import Api
from tests.support.apps import Backend, declared, unique
from tests.support.faults import harm
from tests.support.faults.proxy import Proxy
from tests.support.servers import ForkedServer, eventually


@pytest.fixture
def held(quiz_server, receiver):
    """A table of bots whose first webhook is under way until its event is set."""
    app, name, go_on = Backend(Api(quiz_server.url), "quiz"), unique(), threading.Event()
    receiver.answers[name] = lambda hook: go_on.wait(30) and 204
    feed, party = app.feed(), app.table("Ann* Bo* Cy*", external_id=name, settings={"auto_deal": True})
    eventually(lambda: receiver.hooks(party.id))
    yield feed, party, go_on
    go_on.set()


def test_a_trimmed_log_resets_the_feeds_page_and_is_one_reset_among_the_webhooks(held, own_redis, receiver):
    feed, party, go_on = held
    while (table := party.view())["version"] < 1500 or table["status"] == "playing":
        party.attempt("Host", "start")
    eventually(lambda: party.view()["status"] == "finished")
    own_redis.client.ltrim(keys.log(party.id), -300, -1)
    go_on.set()
    log = party.log()
    assert [event for change in feed.of(party.id, reset=True) for event in change["update"]["events"]] == log

    eventually(lambda: receiver.events(party.id)[-1:] == log[-1:])
    _, *later = (hook.update for hook in receiver.hooks(party.id))
    assert [(update["reset"], update["events"]) for update in later] == [
        (True, log[:200]),
        (False, log[200:]),
    ]


@pytest.mark.parametrize("spare", [-0.5, 0.05], ids=["full", "nearly full"])
def test_a_delete_makes_room_in_a_full_redis_and_says_what_it_dropped(held, own_redis, receiver, spare):
    feed, party, go_on = held
    party.patch(metadata="unread")
    # An empty Redis gives back up to a tenth of its memory whenever it shrinks its idle clients' buffers.
    own_redis.client.setrange("ballast", 20_000_000, "x")
    with harm.full(own_redis):
        own_redis.client.config_set(
            "maxmemory", round(own_redis.client.info("memory")["used_memory"] * (1 + spare))
        )
        assert party.send("Host", "DELETE").status_code == 204
        assert own_redis.client.keys(f"*{party.id}") == []
    own_redis.client.delete("ballast")
    assert feed.of(party.id, reset=True) == [{"table_id": party.id, "deleted": True}]
    go_on.set()
    eventually(lambda: len(receiver.hooks(party.id)) == 2)
    assert receiver.hooks(party.id)[1].body["data"] == {"table_id": party.id, "deleted": True, "reset": True}
    receiver.check(party.id)


def test_a_deleted_table_that_expires_before_its_webhooks_are_sent_says_so(held, own_redis, receiver):
    _, party, go_on = held
    party.patch(metadata="unread")
    party.send("Host", "DELETE")
    assert own_redis.client.delete(keys.deleted(party.id), keys.log(party.id)) == 2
    go_on.set()
    eventually(lambda: len(receiver.hooks(party.id)) == 2)
    assert receiver.hooks(party.id)[1].body["data"]["reset"]


def test_a_delete_that_reaches_redis_twice_keeps_the_unread_changes(tmp_path, own_redis):
    with (
        Proxy(own_redis.port) as back,
        ForkedServer(tmp_path, redis_url=f"redis://127.0.0.1:{back.port}", **declared("twice")) as server,
    ):
        app = Backend(Api(server.url), "twice")
        app.table().send("Host", "DELETE")  # so that Redis knows the script
        feed, party = app.feed(), app.table()
        log, lost = party.log(), back.lose_reply(keys.deleted(party.id).encode())
        assert (party.send("Host", "DELETE").status_code, lost.is_set()) == (204, True)
        assert feed.events(party.id) == log
