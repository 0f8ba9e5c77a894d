"""Moves do not go through Flask, as they did in the last release. The same requests must fare the same."""

import http.client
import json
from collections import Counter
from contextlib import closing
from typing import NamedTuple

import pytest

from tests.release.support.differences import assert_kept
from tests.release.support.releases import DEALER, LAST, MARKS
from tests.support.api import Api, Party, ok
from tests.support.apps import declared, keys_of
from tests.support.metrics import samples
from tests.support.servers import Server

pytestmark = MARKS

FRIEND, MOST_CHANGES = "https://app.example", 4
GUESS = b'{"guess": "2"}'
EXPOSED = "Access-Control-Expose-Headers"
# These differ from one table to another.
OF_THE_TABLE = ("id", "join_code", "at", "expires_at", "shuffle", "commitment", "seed")


class Request(NamedTuple):
    """Bo's guess, unless it says otherwise. In a path or a header, {id} is the table's and {Bo} a token."""

    path: str = "/v1/tables/{id}/guess"
    body: bytes | list[bytes] | None = GUESS  # a list is sent in chunks
    headers: dict[str, str | None] = {}  # noqa: RUF012
    method: str = "POST"


def with_header(name, value, **more):
    return Request(headers={name: value}, **more)


KEYED = with_header("Idempotency-Key", "k")
STORIES = {
    "a move": [Request()],
    "a move with no body": [
        with_header("Authorization", "Bearer {Host}", path="/v1/tables/{id}/abandon", body=None)
    ],
    "a move in words": [Request("/v1/tables/{id}/say", b'{"text": "guess 2"}')],
    "chatter": [Request("/v1/tables/{id}/say", b'{"text": "hello there"}')],
    "a body in chunks": [Request(body=[GUESS[:5], GUESS[5:]])],
    "a body in UTF-16": [Request(body=GUESS.decode().encode("utf-16"))],
    "a body labelled as a form": [with_header("Content-Type", "application/x-www-form-urlencoded")],
    "a retry": [KEYED, KEYED, KEYED._replace(body=b'{ "guess" : 2 }')],
    "a key used again": [KEYED, KEYED._replace(body=b'{"guess": "3"}')],
    "a long key": [with_header("Idempotency-Key", "k" * 256)],
    "an app's key": [with_header("Authorization", "Bearer {app}")],
    "an app's key and a bad body": [with_header("Authorization", "Bearer {app}", body=b"{}")],
    "the host, for a seat": [
        with_header("Authorization", "Bearer {Host}", body=b'{"guess": "2", "seat": 1}')
    ],
    "no token": [with_header("Authorization", None)],
    "a wrong token": [with_header("Authorization", "Bearer s1_wrong")],
    "another scheme": [with_header("Authorization", "Basic {Bo}")],
    "another scheme and a bad body": [with_header("Authorization", "Basic {Bo}", body=b"{}")],
    "another seat's turn": [with_header("Authorization", "Bearer {Ann}")],
    "another game's move": [Request("/v1/tables/{id}/fold", b"")],
    "a stale version": [Request(body=b'{"guess": "2", "if_version": 1}')],
    "an illegal guess": [Request(body=b'{"guess": "red"}')],
    "bad bodies": [
        Request(body=body)
        for body in (b"", b"[]", b"{guess: 2}", b"\xff", b'{"gues": 2}', b'{"guess": 2, "guess": 3}')
    ],
    "a large body": [Request(body=b" " * 60_000), Request(body=[b" " * 16_384, b" "])],
    "queries": [Request("/v1/tables/{id}/guess?" + it) for it in ("seat=1", "%ff=", "&", "")],
    "a query and a bad body": [Request("/v1/tables/{id}/guess?seat=1", it) for it in (b"{", b"{}")],
    "stray slashes": [
        Request(path)
        for path in (
            *("/v1/tables/{id}/guess/", "/v1/tables/{id}/guess//", "/v1/tables/{id}//guess"),
            *("/v1//tables/{id}/guess", "/v1/tables//guess", "/v1/tables/{id}/{id}/guess"),
        )
    ],
    "odd paths": [
        Request(path)
        for path in (
            *("/v1/tables/{id}/%67uess", "/v1/tables/{id}/Guess", "/v1/tables/{id}/guess%0A"),
            *("/v1/tables/{id}/dance", "/v1/tables/{id}/guess/more", "/v2/tables/{id}/guess"),
        )
    ],
    "no such table": [Request(f"/v1/tables/{it}/guess") for it in ("a" * 26, "x", "%C3%A9%FF", "a%0Ab")],
    "other methods": [Request(method=it, body=None) for it in ("GET", "HEAD", "PUT", "DELETE", "OPTIONS")],
    "origins": [with_header("Origin", FRIEND), with_header("Origin", "https://elsewhere.example")],
    "a refusal to a page": [with_header("Origin", FRIEND, body=b"{")],
    "a preflight": [
        Request(
            method="OPTIONS",
            body=None,
            headers={"Origin": FRIEND, "Access-Control-Request-Headers": "authorization, idempotency-key"},
        )
    ],
    "too many moves": [
        with_header("Authorization", "Bearer {Host}", path=f"/v1/tables/{{id}}/{action}", body=body)
        for action, body in [("guess", GUESS), ("guess", GUESS), ("deal", None), ("guess", GUESS)]
    ],
}
REWORDED = {"a wrong token", "a large body"}  # their `detail` now also tells of claims, and of `say`


@pytest.fixture(scope="module", params=["*", FRIEND], ids=["any origin", "one origin"])
def servers(tmp_path_factory, request):
    settings = {"cors_origins": request.param, "changes_per_minute": MOST_CHANGES, "apps": "shop"}
    settings |= declared("shop")
    with (
        LAST.server(tmp_path_factory.mktemp("old"), **settings) as old,
        Server(tmp_path_factory.mktemp("new"), **settings) as new,
    ):
        yield (old, LAST.api(old)), (new, Api(new.url))


class Observed(NamedTuple):
    heads: list
    bodies: list
    log: list
    metrics: Counter


def observe(server, api, requests):
    new_table = {
        "game": DEALER,
        "players": [{"name": "Ann"}, {"name": "Bo"}],
        "settings": {"test": True, "language": "es"},
    }
    party = Party(api, ok(api.post("/v1/tables", new_table, token=keys_of("shop")[0]))).start("7H 9C")
    values = {"id": party.id, "app": keys_of("shop")[0]} | {
        it: party.tokens[it] for it in ("Host", "Ann", "Bo")
    }
    before, logged = counts(server), len(server.log)
    heads, bodies = zip(*(send(server, it, values, f"r{n}") for n, it in enumerate(requests)), strict=True)
    log = [json.loads(line.replace(party.id[:8], "ID")) for line in server.log[logged:].splitlines()]
    assert all(line.pop("ms") > 0 and line.pop("time") for line in log)
    return Observed(list(heads), list(bodies), log, counts(server) - before)


def send(server, request, values, request_id):
    headers = {"Authorization": "Bearer {Bo}", "X-Request-ID": request_id} | request.headers
    headers = {name: value.format(**values) for name, value in headers.items() if value is not None}
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request(request.method, request.path.format(**values), request.body, headers)
        reply = connection.getresponse()
        body = reply.read()
    head = dict(reply.getheaders())
    assert head.pop("Date")
    assert int(head.pop("Content-Length")) == len(body) or request.method == "HEAD"
    if EXPOSED in head:  # pictures have added their ETag to it
        head[EXPOSED] = head[EXPOSED].replace("ETag, ", "")
    if "Allow" in head:
        head["Allow"] = sorted(head["Allow"].split(", "))
    if "Retry-After" in head:
        head["Retry-After"] = 0 < int(head["Retry-After"]) <= 60
    return (reply.status, reply.reason, head), json.loads(body or b"{}")


def counts(server):
    names = ("croupier_requests_total", "croupier_app_requests_total", "croupier_request_seconds_count")
    found = [it for name in names for it in samples(server, name) if it.labels["operation"] != "metrics"]
    return Counter({(it.name, *sorted(it.labels.items())): it.value for it in found})


@pytest.mark.parametrize("story", STORIES)
def test_the_replies_the_log_and_the_metrics_are_as_released(servers, story):
    old, new = (observe(server, api, STORIES[story]) for server, api in servers)
    assert new.heads == old.heads
    assert_kept(old.bodies, new.bodies, ignoring=OF_THE_TABLE + (("detail",) if story in REWORDED else ()))
    assert [it.get("text") for it in new.bodies] == [it.get("text") for it in old.bodies]
    assert new.log == old.log
    assert len(new.log) == len(STORIES[story])
    assert new.metrics == old.metrics
    assert new.metrics
