"""Metrics, logs, origins and API keys, on a server with two workers."""

import json
import os
import signal
import socket
import uuid

import pytest
import redis

from tests.support.api import Api, code, ok
from tests.support.engine.story import DEALER
from tests.support.metrics import samples
from tests.support.servers import ForkedServer, eventually

KEYS = ("first-api-key", "second-api-key")


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    settings = {
        "api_keys": ",".join(KEYS),
        "cors_origins": "https://app.example,http://[::1]:3",
        "api_key": "a typo",
    }
    with ForkedServer(tmp_path_factory.mktemp("public"), workers=2, **settings) as server:
        yield server


@pytest.fixture
def keyed(public):
    api = Api(public.url)
    api.http.headers.update({"X-API-Key": KEYS[0], "Connection": "close"})  # so that both workers get work
    return api


def by_labels(server, name):
    return {tuple(value for _, value in sorted(it.labels.items())): it.value for it in samples(server, name)}


def test_creating_a_table_needs_an_api_key_and_playing_does_not(public, keyed):
    bare, key = Api(public.url), str(uuid.uuid4())

    def create(api_key):
        return bare.post("/v1/tables", {"game": DEALER}, key=key, headers={"X-API-Key": api_key})

    assert code(create(None)) == code(create("first")) == (401, "unauthorized")
    assert ok(create(KEYS[0]))["host_token"] != ok(create(KEYS[1]))["host_token"]
    assert keyed.table().via(bare).start().join("Di")


def test_only_configured_origins_are_allowed(keyed):
    def allowed(origin):
        return keyed.get("/v1/games", headers={"Origin": origin}).headers.get("Access-Control-Allow-Origin")

    assert allowed("https://app.example") == "https://app.example"
    assert (allowed("http://[::1]:3"), allowed("http://1:3")) == ("http://[::1]:3", None)
    assert allowed("https://app.example.evil") is allowed("https://appxexample") is None


def test_metrics_add_up_across_workers_and_their_deaths_with_bounded_labels(public, keyed):
    party = keyed.table()
    before = by_labels(public, "croupier_requests_total")
    for number in range(30):
        party.view()
        keyed.request(f"METHOD{number}", f"/junk/{number}")
    streams = [party.stream() for _ in range(6)]
    assert by_labels(public, "croupier_streams") == {(): 6}

    for worker in public.workers:
        os.kill(worker, signal.SIGKILL)
    eventually(lambda: by_labels(public, "croupier_streams") == {(): 0})
    after = by_labels(public, "croupier_requests_total")
    grown = {
        labels: count - before.get(labels, 0) for labels, count in after.items() if labels[0] != "metrics"
    }
    assert {labels: count for labels, count in grown.items() if count} == {
        ("getTable", "200"): 30,
        ("unknown", "404"): 30,
        ("streamEvents", "200"): len(streams),
    }


def test_each_request_is_a_json_line_with_its_id(public, keyed):
    party = keyed.table()
    given = party.send("Bo", "POST", "/deal", headers={"X-Request-ID": "trace-1"})
    made = party.send("Bo", "GET", headers={"X-Request-ID": 'x" injected'})
    lines = {line.get("request_id"): line for line in map(json.loads, public.log.splitlines())}

    assert given.headers["X-Request-ID"] == "trace-1"
    expected = {"operation": "deal", "status": 409, "code": "action_not_available", "table": party.id[:8]}
    assert expected.items() <= lines["trace-1"].items()
    assert lines[made.headers["X-Request-ID"]]["status"] == 200
    assert "injected" not in public.log
    assert "CROUPIER_API_KEY is not a setting. Did you mean CROUPIER_API_KEYS?" in public.log


def test_no_secret_reaches_a_log_a_metric_an_error_or_redis(public, keyed):
    party, key = keyed.table(), str(uuid.uuid4())
    party.join("Di", key=key)
    party.start("7H")
    token = party.tokens["Host"]
    errors = [
        keyed.get(f"/{token}"),
        keyed.get(f"/v1/tables/{token}"),
        keyed.get(party.path, params={"t": token}),
    ]
    for malformed in (
        f"GET / HTTP/1.1\r\nAuthorization Bearer {token}",
        f"GET {party.path}?t={token}&code={party.code} x HTTP/1.1",
    ):
        with socket.create_connection(("127.0.0.1", public.port)) as connection:
            connection.sendall(f"{malformed}\r\n\r\n".encode())
            assert connection.recv(12).endswith(b"400")

    told = public.log + keyed.get("/metrics").text + "".join(error.text for error in errors)
    store = redis.Redis.from_url(public.redis_url)
    stored = str([store.hgetall(name) for name in store.scan_iter("*:table:*")])
    assert "Invalid request" in public.log
    assert party.id in stored
    for secret in [*filter(None, party.tokens.values()), key, *KEYS]:
        assert secret[-13:] not in told + stored
    assert not [private for private in (party.id, party.code, '"7H"') if private in told]
