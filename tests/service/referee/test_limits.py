"""Rate limits and caps, on two servers with small ones."""

import itertools
import resource
import socket
import time
import uuid
from contextlib import ExitStack, suppress

import pytest

from tests.support.api import Api, code, ok
from tests.support.engine.story import DEALER, STUD
from tests.support.servers import ForkedServer, eventually

SMALL = {
    **{"changes_per_minute": 5, "tables_per_minute": 3, "wrong_codes_per_minute": 4},
    **{"max_streams": 6, "max_spectator_streams": 3, "max_token_streams": 2},
}
ADDRESSES = (f"203.0.113.{number}" for number in itertools.count(1))  # only ever sent in a header


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    settings = SMALL | {"trusted_proxies": "127.0.0.1, 10.0.0.0/8"}
    with (
        ForkedServer(tmp_path_factory.mktemp("a"), **settings) as one,
        ForkedServer(tmp_path_factory.mktemp("b"), redis_url=one.redis_url, **settings) as two,
    ):
        yield one, two


def client(*servers, address=None):
    api = Api(*(server.url for server in servers))
    api.http.headers["X-Forwarded-For"] = address or next(ADDRESSES)
    return api


def is_limited(response, name="rate_limited"):
    return (
        response.is_error
        and code(response) == (429, name)
        and 1 <= int(response.headers["Retry-After"]) <= 60
    )


def test_a_tokens_changes_are_limited_across_servers_but_not_reads_replays_or_kicks(servers):
    party = client(*servers).table()
    first = party.act("Host", "start", key="k")
    assert code(party.attempt("Cy", "deal")) == (409, "action_not_available")
    for number in range(4):
        party.patch(settings={"unit": f"unit {number}"})
    assert is_limited(party.attempt("Host", "abandon"))
    assert is_limited(party.attempt("Host", "abandon"))
    assert party.view()["status"] == "playing"
    assert party.act("Host", "start", key="k")["events"] == first["events"]
    assert party.send("Host", "DELETE", "/seats/1").is_success, "a flooding seat must be removable"
    assert party.send("Host", "DELETE").status_code == 204


def test_a_seat_that_floods_a_table_slows_neither_its_rivals_nor_the_host_nor_newcomers(servers):
    party = client(*servers).table(game=STUD).start()
    flooder = party.view()["waiting_for"][0]
    name, *rivals = sorted(party.seats, key=lambda name: (party.seats[name] - flooder) % 3)
    for number in range(4):
        ok(party.send(name, "PATCH", f"/seats/{flooder}", {"name": f"Flood {number}"}))
    party.act(name, "bet")
    assert is_limited(party.send(name, "PATCH", f"/seats/{flooder}", {"name": "Again"}))
    for rival in rivals:
        party.act(rival, "call")
    party.join("Di")
    party.patch(settings={"locked": True})
    party.act("Host", "abandon")


def test_new_tables_are_limited_by_address_across_servers(servers):
    api, key = client(*servers), str(uuid.uuid4())
    created = ok(api.post("/v1/tables", {"game": DEALER}, key=key))
    assert api.table().id != api.table().id
    assert is_limited(api.post("/v1/tables", {"game": DEALER}))
    assert ok(api.post("/v1/tables", {"game": DEALER}, key=key)) == created
    assert client(*servers).table()


def test_after_too_many_wrong_codes_a_right_one_is_refused_too(servers):
    api = client(*servers)
    party, key = api.table(), str(uuid.uuid4())
    joined = party.join("Di", key=key)
    for _ in range(4):
        assert code(api.post("/v1/join", {"code": "000000", "name": "X"})) == (404, "code_not_found")
    assert is_limited(api.post("/v1/join", {"code": party.code, "name": "X"}))
    assert is_limited(api.post("/v1/join", {"code": "000000", "name": "X"}))
    assert party.join("Di", key=key) == joined
    assert party.via(client(*servers)).join("Eve")


@pytest.mark.parametrize(
    "chain", ["198.51.100.{}, 192.0.2.1, 10.1.2.3", "2001:db8::{}"], ids=["forged", "one /64"]
)
def test_a_client_cannot_choose_its_address(servers, chain):
    creates = [
        client(*servers, address=chain.format(n)).post("/v1/tables", {"game": DEALER}) for n in range(4)
    ]
    assert [response.status_code for response in creates] == [201, 201, 201, 429]


def test_a_forwarded_address_counts_only_from_a_trusted_proxy_and_limits_can_be_off(tmp_path):
    with ForkedServer(tmp_path, **SMALL) as server:
        creates = [client(server).post("/v1/tables", {"game": DEALER}) for _ in range(4)]
        assert [response.status_code for response in creates] == [201, 201, 201, 429]
        with ForkedServer(
            tmp_path / "off", redis_url=server.redis_url, rate_limits="off", **SMALL
        ) as unlimited:
            party = client(unlimited).table()
            assert all(party.patch(settings={"pause_ms": number + 1})["events"] for number in range(8))


def test_streams_are_capped_and_a_full_worker_still_answers_moves(servers):
    party = client(servers[0]).table()
    with ExitStack() as opened:

        def refused(who):
            return is_limited(opened.enter_context(party.stream(who)).response, "too_many_streams")

        assert [refused(None) for _ in range(4)] == [False, False, False, True]
        assert [refused("Ann") for _ in range(3)] == [False, False, True]
        with party.stream("Bo") as last:
            assert refused("Cy")
            assert is_limited(party.send("Cy", "GET", "/events", params={"wait": 1}), "too_many_streams")
            version = party.act("Host", "start")["table"]["version"]
            assert last.until(version) == party.poll("Cy", after=4, wait=1)["events"]
        eventually(
            lambda: not refused("Cy"), seconds=10, what="a place to be freed before the next heartbeat"
        )


@pytest.mark.parametrize(
    ("request_line", "framing", "status"),
    [
        ("POST /v1/tables", "Transfer-Encoding: chunked", b"413"),
        ("POST /v1/tables", f"Content-Length: {10**15}", b"413"),
        ("GET /healthz", "Transfer-Encoding: chunked", b"200"),
    ],
)
def test_an_endless_body_is_answered_at_once_and_cut_off_under_a_memory_cap(
    servers, request_line, framing, status
):
    server, cap = servers[1], 300 << 20
    if hasattr(resource, "prlimit"):
        resource.prlimit(server.workers[0], resource.RLIMIT_DATA, (cap, cap))
    chunk, give_up_at = b"10000\r\n" + b" " * 0x10000 + b"\r\n", time.monotonic() + 3 * 2
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as connection:
        connection.sendall(f"{request_line} HTTP/1.1\r\nHost: x\r\n{framing}\r\n\r\n".encode() + chunk)
        assert connection.recv(12).endswith(status)
        with suppress(ConnectionError):
            for chunks in itertools.count():
                assert time.monotonic() < give_up_at, "the server is still reading"
                connection.sendall(chunk)
                if chunks * len(chunk) > 1.1 * cap:  # a flood beyond that would only take CPU
                    time.sleep(0.02)
    assert ok(Api(server.url).get("/healthz"))


def test_a_body_that_is_cut_short_is_not_taken_for_an_empty_one(servers):
    party = client(*servers).table()
    head = f"POST {party.path}/start HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {party.tokens['Host']}\r\n"
    with socket.create_connection(("127.0.0.1", servers[0].port), timeout=10) as connection:
        connection.sendall(f"{head}Content-Length: 12\r\n\r\n".encode())
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(12).endswith(b"400")
    assert party.view()["status"] == "waiting"


def test_qr_codes_are_limited_by_address_and_cost_it_no_table(servers):
    api, link = client(*servers), {"text": "http://cards.test/play#join=ABC123"}
    assert [is_limited(api.post("/play/qr", link)) for _ in range(4)] == [False, False, False, True]
    assert ok(api.post("/v1/tables", {"game": DEALER}))
    assert ok(client(*servers).post("/play/qr", link))["rows"]
