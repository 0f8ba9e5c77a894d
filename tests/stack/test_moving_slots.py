"""An app's tables while their slot is half way between two nodes of a Cluster."""

import threading
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from redis.crc import key_slot

from croupier.redis import keys
from croupier.store import indexes
from tests.stack import deployments
from tests.support.api import Api, Party, ok
from tests.support.apps import Backend, declared, key_of, unique
from tests.support.engine.story import DEALER
from tests.support.faults import harm
from tests.support.servers import Server, eventually

pytestmark = pytest.mark.stack


@pytest.fixture
def rig(tmp_path, receiver):
    with (
        deployments.cluster(tmp_path, slots=[(0, 16382), (16383, 16383)]) as cluster,
        Server(tmp_path, redis_url=cluster.url, **declared("quiz"), **declared("hooked", receiver)) as server,
    ):
        source, target = cluster.primaries
        quiz, hooked = (Backend(Api(server.url), name) for name in ("quiz", "hooked"))
        yield SimpleNamespace(
            source=source, target=target, quiz=quiz, hooked=hooked, server=server, url=cluster.url
        )
    assert "non local key" not in server.log, "a script was stopped half way"


def moving(rig, party):
    return deployments.moving(key_slot(keys.table(party.id).encode()), rig.source, rig.target)


def beside(app, party=None, **body):
    """A table with a deadline, so that its shard has every key, and in the same shard as `party`."""
    body |= {"game": DEALER, "players": [{"name": "Ann"}, {"name": "Bo"}], "settings": {"turn_seconds": 600}}
    while True:
        made = Party(app.api, ok(app.send("POST", "/v1/tables", body)))
        if not party or made.code[0] == party.code[0]:
            return made
        made.send("Host", "DELETE")


def names_in(rig, party, *patterns):
    return [
        name for pattern in patterns for name in rig.source.client.keys(f"*{{{party.code[0]}}}*{pattern}")
    ]


@pytest.mark.parametrize("moved", ["its neighbour", "all but its neighbour"])
def test_a_change_reaches_the_feed_and_the_listings_and_takes_no_neighbour_out_of_them(rig, moved):
    neighbour = beside(rig.quiz).start()
    party, feed = beside(rig.quiz, neighbour), rig.quiz.feed()
    own = names_in(rig, party, neighbour.id)
    with moving(rig, party) as move:
        move(*(own if moved == "its neighbour" else set(names_in(rig, party, "")) - set(own)))
        started = party.act("Host", "start")
    assert feed.events(party.id) == started["events"]
    assert set(rig.quiz.ids(status="playing")) == {party.id, neighbour.id}


def test_a_slot_that_is_stuck_on_its_way_holds_up_no_other_shard(tmp_path):
    with (
        deployments.cluster(tmp_path, replicas=True) as cluster,
        Server(tmp_path, redis_url=cluster.url) as server,
    ):
        stuck = other = deployments.table_on(Api(server.url))
        while other.code[0] == stuck.code[0]:
            other = deployments.table_on(Api(server.url), settings={"turn_seconds": 2})
        slot = key_slot(keys.table(stuck.id).encode())
        with deployments.moving(slot, *cluster.primaries[:2]):
            assert stuck.attempt("Host", "start").status_code == 503
            other.start()
            eventually(lambda: other.patch(metadata=unique()) and other.count("timed_out") > 1)
        eventually(lambda: stuck.attempt("Host", "start").is_success)


def test_an_index_that_holds_only_an_expired_table_takes_the_next(rig):
    gone = beside(rig.quiz).start()
    party, feed = beside(rig.quiz, gone), rig.quiz.feed()
    rig.source.client.delete(keys.table(gone.id), keys.log(gone.id))
    assert rig.source.client.zcard(keys.index(gone.code[0], "quiz", indexes.Index("status", "playing"))) == 1
    with moving(rig, party):
        started = party.act("Host", "start")
    assert (feed.events(party.id), rig.quiz.ids(status="playing")) == (started["events"], [party.id])


@pytest.mark.parametrize("status", [204, 500])
def test_a_webhook_that_is_settled_while_its_slot_moves_is_followed_by_the_rest(rig, receiver, status):
    refused, slow, go_on, statuses = unique(), unique(), threading.Event(), iter([status])
    receiver.answers[refused] = lambda hook: (500, {"Retry-After": "600"})
    receiver.answers[slow] = lambda hook: go_on.wait(30) and next(statuses, 204)
    stuck = beside(rig.hooked, external_id=refused)
    eventually(lambda: rig.source.client.zcard(key_of("hooked", stuck.id, "retries")))
    party, outbox = beside(rig.hooked, stuck), key_of("hooked", stuck.id, "outbox")
    eventually(lambda: receiver.events(party.id) and not rig.source.client.exists(outbox))
    party.patch(external_id=slow)
    eventually(lambda: len(receiver.hooks(party.id)) == 2)
    party.start()

    def settled():
        return rig.source.client.hget(key_of("hooked", party.id, "deliveries"), party.id).count('"lease":0')

    with moving(rig, party):
        go_on.set()
        eventually(settled)
    eventually(lambda: receiver.events(party.id) == party.log())


def test_a_webhook_waits_while_its_table_is_on_the_other_node(tmp_path, rig, receiver):
    receiver.answers[refused := unique()] = lambda hook: (500, {"Retry-After": "600"})
    stuck = beside(rig.hooked, external_id=refused)
    party, outbox = beside(rig.hooked, stuck), key_of("hooked", stuck.id, "outbox")
    eventually(lambda: receiver.events(party.id) and not rig.source.client.exists(outbox))
    with Server(tmp_path / "other", redis_url=rig.url) as other, ExitStack() as meanwhile:
        with harm.suspended(rig.server):  # so that the delivery is first claimed on the way
            ok(party.via(Api(other.url)).send("Ann", "PATCH", "/seats/0", {"name": "Anne"}))
            meanwhile.enter_context(moving(rig, party))(*names_in(rig, party, ":app:*"))
        time.sleep(4)
    eventually(lambda: len(receiver.events(party.id)) >= len(party.log()))
    assert receiver.events(party.id) == party.log()
