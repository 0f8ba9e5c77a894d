"""Two strangers' games with names that others have too, on a real server."""

import json

import pytest

from tests.support.api import by_its_own_spec, code
from tests.support.engine.holdem import HOLDEM
from tests.support.games.packages import with_games
from tests.support.servers import ForkedServer
from tests.support.sockets import connected
from tests.support.spec import committed_spec

PATH = "/v1/tables/{table_id}/"


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("names")
    games = {"high_card": "tests.support.games.high_card:HIGH_CARD", "runs": "tests.support.games.runs:RUNS"}
    with ForkedServer(folder, with_games(folder, **games)) as server:
        yield by_its_own_spec(server)


def runs(api):
    party = api.table("Ann Bo", "runs").start("7H 8H 2C 2C 2D")
    party.act("Bo", "bet", amount=" Two Chips")
    return party


def test_the_tables_game_decides_what_a_body_means(api):
    party = runs(api)
    assert len(party.act("Bo", "draw", count=2)["table"]["you"]["cards"]) == 7
    assert code(party.attempt("Ann", "bet", amount=2)) == (422, "invalid_request")
    party.act("Ann", "bet/runs", amount="one chip")
    assert party.act("Ann", "pass", cards=[])["events"][0]["folded"] == {"seat": 0, "count": 0}

    high = api.table("Ann Bo", "high_card").start()
    assert [it["field"] for it in high.attempt("Bo", "draw", count=2).json()["errors"]] == ["count"]
    high.act("Bo", "draw")
    poker = api.table("Ann Bo", HOLDEM).start()
    for name, action in (("Ann", "call"), ("Bo", "check"), ("Host", "deal")):
        poker.act(name, action)
    assert poker.act("Bo", "bet", amount="4")["events"][0]["wagered"]["amount"] == 4


def test_a_body_that_no_game_takes_is_refused_in_the_words_of_the_tables_own_and_spends_no_key(api):
    party = runs(api)
    refused = party.attempt("Bo", "pass", key="k", to=0)
    assert (code(refused), {it["field"] for it in refused.json()["errors"]}) == (
        (422, "invalid_request"),
        {"cards", "to"},
    )
    assert code(party.attempt("Bo", "pass", key="k", card="7H", to=0)) == (422, "invalid_request")
    party.act("Bo", "pass", key="k", cards=["7h"])


def test_a_retry_is_recognised_by_either_path_and_after_a_change_of_game(api):
    party = runs(api)
    first = party.act("Bo", "draw", key="k", count=1)["events"]
    party.act("Host", "abandon")
    party.patch(game="high_card")
    assert party.start().act("Bo", "draw/runs", key="k", count="1")["events"] == first
    assert code(party.attempt("Bo", "draw", key="k")) == (422, "idempotency_key_reused")


def test_a_socket_reads_it_in_the_same_way(api):
    party = runs(api)
    with connected(api.url, party.path) as socket:
        socket.send(json.dumps({"token": party.tokens["Bo"]}))
        socket.send(json.dumps({"id": "1", "action": "pass", "body": {"cards": ["7H"]}}))
        assert [json.loads(socket.recv(20))["type"] for _ in range(3)] == ["update", "update", "reply"]
    assert party.view("Bo")["you"]["cards"] == ["8H", "2C", "2C", "2D"]


def test_every_released_operation_stays_and_each_game_has_a_typed_one(api):
    document = api.spec.document
    schemas = document["components"]["schemas"]

    def operation(tail):
        post = document["paths"][PATH + tail]["post"]
        body = schemas[
            post["requestBody"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        ]
        own = {
            name: it["type"]
            for name, it in body["properties"].items()
            if name not in ("seat", "external_id", "if_version", "if_turn")
        }
        return post["operationId"], own, body.get("required", [])

    for path, methods in committed_spec().document["paths"].items():
        for method in methods.keys() - {"parameters"}:
            assert document["paths"][path][method]["operationId"] == methods[method]["operationId"]
    assert operation("pass") == ("passCard", {"cards": "array", "card": "string", "to": "integer"}, [])
    assert operation("pass/runs") == ("runsPassCard", {"cards": "array"}, ["cards"])
    assert operation("draw") == ("drawCard", {"count": "integer"}, [])
    assert operation("draw/runs") == ("runsDrawCard", {"count": "integer"}, ["count"])
    assert operation("bet/runs") == ("stake", {"amount": "string"}, ["amount"])
    assert list(schemas["Folded"]["properties"]) == ["seat", "count"], (
        "`why` is a text in poker, and a number here"
    )
