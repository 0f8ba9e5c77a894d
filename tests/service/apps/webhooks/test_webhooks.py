"""Webhooks, delivered by two servers at once."""

import threading

import pytest
from standardwebhooks import WebhookVerificationError

from tests.support.apps import unique
from tests.support.engine.story import STUD
from tests.support.receiver import SECRETS
from tests.support.servers import eventually

pytestmark = pytest.mark.any_redis


def delivered(receiver, party):
    log = party.log()
    eventually(lambda: len(receiver.events(party.id)) >= len(log), 30)
    receiver.check(party.id)
    return receiver.events(party.id) == log


def test_a_webhook_is_the_feeds_change_signed_with_each_secret(beta, receiver):
    feed, party = beta.feed(), beta.table()
    assert delivered(receiver, party)
    (hook,), (change,) = receiver.hooks(party.id), feed.of(party.id)
    expected = {"type": "table.changed", "timestamp": party.log()[-1]["at"], "data": change}
    assert [hook.verify(secret) for secret in SECRETS] == [expected, expected]
    assert (hook.path, hook.headers["content-type"]) == ("/hooks?password=halibut", "application/json")
    with pytest.raises(WebhookVerificationError):
        hook.verify("whsec_" + "A" * 32)


def test_the_moves_of_bots_come_in_order_and_then_the_deletion(beta, receiver):
    party = beta.table("Ann* Bo* Cy* Di*", STUD, settings={"pause_ms": 1, "auto_deal": True}).start()
    eventually(lambda: party.view()["status"] == "finished", 30)
    assert delivered(receiver, party)
    party.send("Host", "DELETE")
    eventually(lambda: receiver.hooks(party.id)[-1].body["type"] == "table.deleted")
    assert receiver.hooks(party.id)[-1].verify(SECRETS[0])["data"] == {"table_id": party.id, "deleted": True}
    assert len({hook.id for hook in receiver.hooks(party.id)}) == len(receiver.hooks(party.id))


def test_a_redirect_is_a_failure_whose_repeat_has_the_same_id_and_events(beta, receiver):
    name, statuses = unique(), iter([307])
    receiver.answers[name] = lambda hook: next(statuses, 200)
    party, other = beta.table(external_id=name), beta.table()
    (first, *_) = eventually(lambda: receiver.hooks(party.id))
    party.start()
    assert delivered(receiver, other)
    assert delivered(receiver, party)
    _, repeat, later = receiver.hooks(party.id)
    assert (repeat.id, repeat.update["events"], repeat.path) == (first.id, first.update["events"], first.path)
    assert repeat.at - first.at >= 0.99
    assert later.id != first.id


def test_a_slow_receiver_holds_up_no_move_and_no_other_table(beta, receiver):
    name, go_on = unique(), threading.Event()
    receiver.answers[name] = lambda hook: go_on.wait(30) and 204
    slow = beta.table(external_id=name)
    eventually(lambda: receiver.hooks(slow.id))
    slow.start().act("Host", "abandon")
    assert delivered(receiver, beta.table().start())
    assert len(receiver.hooks(slow.id)) == 1
    go_on.set()
    assert delivered(receiver, slow)


def test_a_deletion_comes_after_the_webhook_under_way_its_repeat_and_the_rest(beta, receiver):
    name, go_on, statuses = unique(), threading.Event(), iter([500])
    receiver.answers[name] = lambda hook: go_on.wait(30) and next(statuses, 204)
    party = beta.table(external_id=name)
    eventually(lambda: receiver.hooks(party.id))
    log = party.start().log()
    party.send("Host", "DELETE")
    assert delivered(receiver, beta.table())
    assert len(receiver.hooks(party.id)) == 1
    go_on.set()
    eventually(lambda: receiver.hooks(party.id)[-1].body["type"] == "table.deleted")
    first, repeat, _, deleted = receiver.hooks(party.id)
    assert (first.id, receiver.events(party.id)) == (repeat.id, log)
    assert deleted.body["data"] == {"table_id": party.id, "deleted": True}
