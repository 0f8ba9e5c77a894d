"""When a webhook that has failed is tried again."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from email.utils import formatdate

import pytest

from tests.support.api import Api
from tests.support.apps import Backend, hurry, key_of, unique
from tests.support.servers import eventually

PATIENCE_SECONDS = 15


@pytest.fixture
def app(quiz_server, redis):
    return Backend(Api(quiz_server.url), "quiz")


def refused(app, receiver, answer):
    receiver.answers[name := unique()] = lambda hook: answer
    return app.table(external_id=name)


def next_try(redis, party, failures=1):
    """In seconds from now, once it has failed so often."""

    def has_failed():
        delivery = json.loads(redis.hget(key_of("quiz", party.id, "deliveries"), party.id))
        return delivery.get("failures", 0) >= failures and not delivery["lease"]

    eventually(has_failed)
    return redis.zscore(key_of("quiz", party.id, "retries"), party.id) / 1000 - time.time()


@pytest.mark.parametrize(
    "written", [str, lambda it: formatdate(time.time() + it, usegmt=True)], ids=["seconds", "date"]
)
def test_retry_after_is_heeded_even_when_other_webhooks_succeed(app, redis, receiver, written):
    party = refused(app, receiver, (429, {"Retry-After": written(300)}))
    assert next_try(redis, party) == pytest.approx(300, abs=15)
    sound = app.table()
    eventually(lambda: receiver.events(sound.id))
    time.sleep(2.5)
    assert (next_try(redis, party) > 250, len(receiver.hooks(party.id))) == (True, 1)


@pytest.mark.parametrize(
    "written",
    ["soon", "-5", "Thu, 01 Jan 1970 00:00:00 GMT", "1 Jan 99999 00:00:00 GMT", "9" * 5000],
    ids=lambda it: it[:12],
)
def test_a_retry_after_that_makes_no_sense_is_an_ordinary_failure(app, redis, receiver, written):
    assert next_try(redis, refused(app, receiver, (503, {"Retry-After": written}))) < 10


def test_a_410_is_an_error_and_the_longest_wait_and_one_success_wakes_the_rest(
    app, quiz_server, redis, receiver
):
    parties = [refused(app, receiver, 410) for _ in range(8)]
    waits = [next_try(redis, party) for party in parties]
    assert 45 < min(waits) < max(waits) - 3 < 90, "they are not spread out"
    (line,) = (line for line in quiz_server.log.splitlines() if "status 410" in line)
    assert json.loads(line)["level"] == "error"

    receiver.answers |= {party.id: lambda hook: 204 for party in parties}
    hurry(redis, "quiz", parties[0].id)
    eventually(lambda: all(receiver.events(party.id) for party in parties))


def test_a_table_that_is_always_refused_is_not_tried_at_each_success_of_the_others(app, redis, receiver):
    party, sound = refused(app, receiver, 500), app.table()
    next_try(redis, party)
    hurry(redis, "quiz", party.id, failures=20)
    next_try(redis, party, 21)
    before = len(receiver.hooks(party.id))
    for number in range(30):
        sound.patch(metadata=str(number))
        time.sleep(0.2)
    assert len(receiver.hooks(party.id)) - before <= 1


_POST = f"""
from gevent import monkey; monkey.patch_all()
import socket, sys
from croupier.config.apps import App
from croupier.apps.webhooks.posting import Poster
addresses = [("127.0.0.1", int(port)) for port in sys.argv[1:]]
socket.getaddrinfo = lambda *_: [(socket.AF_INET, socket.SOCK_STREAM, 0, "", it) for it in addresses]
app = App("quiz", webhook_url="http://localhost/", webhook_secret=(b"secret",))
poster = Poster(app, 1, {PATIENCE_SECONDS})
print(poster.post("msg", {{"data": {{"table_id": "many addresses"}}}}))
"""


def post_to(*ports):
    """To a host with an address for each port."""
    command = [sys.executable, "-c", _POST, *map(str, ports)]
    return subprocess.run(
        command, capture_output=True, text=True, check=True, timeout=3 * PATIENCE_SECONDS
    ).stdout


@pytest.fixture
def silent_port():
    """Its queue is full, so a connection to it is neither made nor refused."""
    with socket.create_server(("127.0.0.1", 0), backlog=0) as listener, ExitStack() as queued:
        for _ in range(3):
            client = queued.enter_context(socket.socket())
            client.setblocking(False)
            client.connect_ex(listener.getsockname())
        yield listener.getsockname()[1]


@pytest.mark.stack
def test_a_host_with_many_silent_addresses_takes_no_longer_than_one(silent_port):
    assert f"no answer in {PATIENCE_SECONDS} seconds" in post_to(*[silent_port] * 12)


@pytest.mark.stack
def test_a_silent_address_leaves_time_for_the_next(silent_port, receiver):
    assert post_to(silent_port, receiver.server_port) == "None\n"


@pytest.mark.stack
def test_a_receiver_may_take_more_than_ten_seconds(app, receiver):
    receiver.answers[name := unique()] = lambda hook: time.sleep(11) or 204
    party = app.table(external_id=name)
    eventually(lambda: receiver.events(party.id), 3 * PATIENCE_SECONDS)
    time.sleep(2)
    assert len(receiver.hooks(party.id)) == 1
