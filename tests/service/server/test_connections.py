"""What one connection may send, how slowly, and what it can cost the others."""

import json
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.api import Api
from tests.support.raw import connect, raw_stream, read_reply, read_until, vanish
from tests.support.servers import ForkedServer, eventually, resident_kb
from tests.support.spec import committed_spec

HEAD_BYTES = 32 * 1024
REQUEST_SECONDS, HEARTBEAT_SECONDS, STALL_SECONDS = 6, 2, 4  # of the `hasty` server
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
CREATE = b"POST /v1/tables HTTP/1.1\r\nHost: x\r\n"
CHUNKED = CREATE + b"Transfer-Encoding: chunked\r\n\r\n"


@pytest.fixture(scope="module")
def lone(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("lone")) as server:
        yield server
    assert '"level":"error"' not in server.log


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    timers = f"request={REQUEST_SECONDS},heartbeat={HEARTBEAT_SECONDS},stall={STALL_SECONDS}"
    with ForkedServer(tmp_path_factory.mktemp("hasty"), test_timers=timers) as server:
        yield server
    assert '"level":"error"' not in server.log


def refusal_on(connection):
    reply = read_reply(connection)
    problem = json.loads(reply.body)
    committed_spec().validate("Problem", problem)
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert (reply.headers["Access-Control-Allow-Origin"], reply.headers["Connection"]) == ("*", "close")
    assert connection.recv(1) == b""
    return reply.status, problem["code"]


def head_of(size):
    head = HEALTH[:-2] + b"X-Filler: %b\r\n" % (b"x" * 1000) * (size // 1012 - 1)
    return (head + b"X-Last: ").ljust(size - 4, b"x") + b"\r\n\r\n"


def test_a_connection_that_pipelines_takes_turns_with_other_callers_and_the_clock(lone):
    def answered():
        return lone.log.count('"request_id":"flood"')

    party = Api(lone.url).table(settings={"turn_seconds": 1})
    requests = (HEALTH[:-2] + b"X-Request-ID: flood\r\n\r\n") * 1000
    with connect(lone) as flooder, ThreadPoolExecutor() as threads:
        threads.submit(lambda: all(iter(lambda: flooder.recv(1 << 20), b"")))
        threads.submit(lambda: [flooder.sendall(requests) for _ in range(100)])
        try:
            eventually(answered)
            after = party.act("Host", "start")["next_after"]
            assert party.poll(after=after, wait=3 * 2)["events"][0]["type"] == "timed_out"
            before = answered()
            eventually(lambda: answered() > before, what="the flood to go on being answered")
        finally:
            flooder.shutdown(socket.SHUT_RDWR)


def test_two_connections_that_pipeline_are_answered_turn_about(lone):
    with connect(lone) as one, connect(lone) as other:
        for connection, name in ((one, b"first"), (other, b"second")):
            request = HEALTH[:-2] + b"X-Request-ID: %b\r\n" % name
            connection.sendall((request + b"\r\n") * 499 + request + b"Connection: close\r\n\r\n")
        assert [it.makefile("rb").read().count(b"200 OK") for it in (one, other)] == [500, 500]
    ids = "".join(line.get("request_id", "")[:1] for line in map(json.loads, lone.log.splitlines()[-1000:]))
    assert "fs" * 50 in ids


def test_a_head_of_the_stated_size_is_served_each_time_and_one_byte_more_is_not(lone):
    with connect(lone) as connection:
        for _ in range(3):
            connection.sendall(head_of(HEAD_BYTES))
            assert read_reply(connection).status == 200
        connection.sendall(head_of(HEAD_BYTES + 1))
        assert refusal_on(connection) == (431, "head_too_large")
    assert '"code":"head_too_large","status":431' in lone.log


@pytest.mark.parametrize(
    "head",
    [
        HEALTH[:-2] + b"X-Filler: %b\r\n" % (b"x" * 8000) * 99 + b"\r\n",
        HEALTH[:-2] + b"Cookie: %b\r\n\r\n" % (b"x" * 9000),
        HEALTH[:-2] + b"A: b\r\n" * 100 + b"\r\n",
        HEALTH[:-2] + b"_:\r\n" * 8000 + b"\r\n",
        HEALTH.replace(b"z", b"z?" + b"x" * 5000),
    ],
    ids=["795 KB", "one header", "many headers", "headers that are ignored", "the first line"],
)
def test_every_kind_of_oversize_head_is_the_same_problem(lone, head):
    with connect(lone) as connection:
        connection.sendall(head)
        assert refusal_on(connection) == (431, "head_too_large")


@pytest.mark.parametrize(
    "framing",
    [b"1;%b\r\n \r\n" % (b"x" * 8000) * 100, b"0\r\n" + b"A: %b\r\n" % (b"x" * 8000) * 90],
    ids=["extensions", "trailers"],
)
def test_a_small_body_cannot_hide_in_endless_framing(lone, framing):
    with connect(lone) as connection:
        connection.sendall(CHUNKED + framing)
        assert refusal_on(connection) == (413, "too_large")


def test_a_header_with_underscores_does_not_pass_for_one_with_hyphens(lone):
    reply = Api(lone.url).get("/healthz", headers={"X_Request_ID": "forged", "SCRIPT_NAME": "/elsewhere"})
    assert reply.status_code == 200
    assert reply.headers["X-Request-ID"] != "forged"


def test_a_body_that_its_route_ignores_is_not_taken_for_the_next_request(lone):
    with connect(lone) as connection:
        connection.sendall(HEALTH[:-2] + b"Content-Length: 5\r\n\r\n")
        assert read_reply(connection).status == 200
        connection.sendall(b"hello" + HEALTH)
        assert read_reply(connection).status == 200


def test_clients_that_do_not_read_a_large_reply_share_one_copy_and_can_still_have_it_whole(lone):
    document, (worker,) = Api(lone.url).get("/openapi.json").content, lone.workers
    before = resident_kb(worker)
    with ExitStack() as opened:
        clients = [opened.enter_context(connect(lone)) for _ in range(60)]
        for client in clients:
            client.sendall(b"GET /openapi.json HTTP/1.1\r\nHost: x\r\n\r\n")
        for client in clients:
            eventually(lambda client=client: document[:20] in client.recv(1000, socket.MSG_PEEK))
        assert 1024 * (resident_kb(worker) - before) < len(document) * len(clients) / 4
        assert read_reply(clients[0]).body == document


def test_the_keep_alive_setting_closes_an_idle_connection_but_cuts_no_request(tmp_path):
    with ForkedServer(tmp_path, keep_alive_seconds=1) as server, connect(server, seconds=3 * 1) as connection:
        connection.sendall(HEALTH[:10])
        time.sleep(1.5)
        connection.sendall(HEALTH[10:])
        assert read_reply(connection).status == 200
        assert connection.recv(1) == b""


@pytest.mark.stack
def test_a_request_has_one_deadline_which_spares_idle_connections_long_polls_and_streams(hasty):
    def trickle(opening, answered_at_once=False):
        with connect(hasty) as connection:
            began = time.monotonic()
            connection.sendall(opening)
            if answered_at_once:
                assert read_reply(connection).status == 200
            while not select.select([connection], [], [], 0.7)[0]:
                assert time.monotonic() - began < 3 * REQUEST_SECONDS
                connection.sendall(b" ")
            assert time.monotonic() - began > REQUEST_SECONDS - 1
            return connection.recv(1) if answered_at_once else refusal_on(connection)

    def slow_head_then_silent_body():
        with connect(hasty) as connection:
            connection.sendall(CREATE)
            time.sleep(REQUEST_SECONDS - 2)
            connection.sendall(b"Content-Length: 2\r\n\r\n")
            connection.settimeout(3 * 2)
            return refusal_on(connection)

    party = Api(hasty.url).table()
    with ThreadPoolExecutor(9) as threads, connect(hasty) as idle, party.stream() as stream:
        idle.sendall(HEALTH)
        assert read_reply(idle).status == 200
        openings = [CREATE + b"X-Slow:", CREATE + b"Content-Length: 999\r\n\r\n", CHUNKED + b"fff\r\n"]
        late = [threads.submit(trickle, opening) for opening in openings]
        late.append(threads.submit(slow_head_then_silent_body))
        ignored = threads.submit(trickle, HEALTH[:-2] + b"Content-Length: 999\r\n\r\n", True)

        assert party.poll(after=next(stream)["next_after"], wait=REQUEST_SECONDS + 3)["events"] == []
        assert [each.result() for each in late] == [(408, "request_timeout")] * 4
        assert ignored.result() == b""
        idle.sendall(HEALTH)
        assert read_reply(idle).status == 200
        started = party.act("Host", "start")
        assert stream.until(started["next_after"]) == started["events"]


@pytest.mark.stack
def test_a_vanished_peers_place_is_freed_and_a_quiet_ones_is_kept(hasty):
    def has_room():
        with raw_stream(hasty, party, "Ann") as another:
            return another.recv(12).endswith(b"200")

    party = Api(hasty.url).table()
    with ExitStack() as opened, party.stream("Bo") as quiet:
        for _ in range(10):
            stream = opened.enter_context(raw_stream(hasty, party, "Ann"))
            read_until(stream, b"id: ")
            vanish(stream)
        assert not has_room()
        eventually(lambda: time.sleep(1) or has_room(), seconds=3 * (HEARTBEAT_SECONDS + STALL_SECONDS + 1))
        started = party.act("Host", "start")
        assert quiet.until(started["next_after"]) == started["events"]
