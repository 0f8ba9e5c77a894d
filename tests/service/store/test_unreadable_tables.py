"""A table that is damaged, or whose game is not here, is refused by name and harms no other."""

import json
import time
import uuid

import msgspec
import pytest

from croupier.redis import keys
from tests.support.api import Api, Party, code, ok
from tests.support.engine.story import DEALER
from tests.support.servers import eventually

NEW_TABLE = {"game": DEALER, "players": [{"name": "Ann"}, {"name": "Bo"}], "settings": {"turn_seconds": 1}}


@pytest.fixture
def party(own, store):
    api = Api(own.url)
    return Party(api, ok(api.post("/v1/tables", NEW_TABLE, key=str(uuid.uuid4()))))


def with_table(packed, change):
    record = msgspec.msgpack.decode(packed)
    table = msgspec.msgpack.decode(record["table"])
    change(table)
    return msgspec.msgpack.encode(record | {"table": msgspec.msgpack.encode(table)})


def spoil(store, party, field, damage):
    store.hset(keys.table(party.id), field, damage(store.hget(keys.table(party.id), field)))


def errors_about(server, party):
    lines = map(json.loads, server.log.splitlines())
    return [
        line["message"] for line in lines if (line["level"], line.get("table")) == ("error", party.id[:8])
    ]


def has_deadline(store, party):
    return store.zscore(keys.deadlines(keys.shard_of(party.id)), party.id) is not None


DAMAGE = {
    "overwritten": ("record", lambda packed: b"\xc1 junk"),
    "cut short": ("record", lambda packed: packed[: len(packed) // 2]),
    "a wrong type": ("record", lambda packed: with_table(packed, lambda table: table.update(seats=7))),
    "a game's state": ("record", lambda packed: with_table(packed, lambda it: it["round"].update(state={}))),
    "its format": ("format", lambda packed: b"two"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_corrupt_table_is_named_logged_once_and_can_be_deleted_by_its_host(own, store, party, damage):
    party.act("Host", "start")
    spoil(store, party, *DAMAGE[damage])
    attempts = [party.send("Host", "GET", tail) for tail in ("", "/events", "/stream")]
    attempts += [
        party.attempt("Bo", "abandon"),
        party.api.post("/v1/join", {"code": party.code, "name": "Di"}),
    ]
    assert {code(attempt) for attempt in attempts} == {(409, "table_corrupt")}
    eventually(lambda: not has_deadline(store, party))
    (logged,) = errors_about(own, party)
    assert logged.startswith("A table is corrupt")
    assert "Traceback" not in logged

    assert [code(party.send(who, "DELETE")) for who in (None, "Bo")] == [(401, "unauthorized")] * 2
    assert party.send("Host", "DELETE").status_code == 204
    assert store.keys() == []


def test_a_corrupt_table_from_before_deeds_can_be_deleted_while_it_holds_the_hosts_digest(store, party):
    store.hdel(keys.table(party.id), "deed")
    spoil(store, party, *DAMAGE["a wrong type"])
    assert code(party.send("Bo", "DELETE")) == (401, "unauthorized")
    assert party.send("Host", "DELETE").status_code == 204
    assert code(party.api.post("/v1/join", {"code": party.code, "name": "Di"})) == (404, "table_not_found")


def test_a_corrupt_event_spoils_only_the_pages_that_hold_it(store, party):
    store.lset(keys.log(party.id), 0, b"\xc1")
    assert code(party.send(None, "GET", "/events", params={"after": 0})) == (409, "table_corrupt")
    assert party.act("Host", "start")["events"] == party.poll(after=3)["events"][:4]


def test_a_deadline_whose_move_fails_is_logged_once_and_dropped(own, store, party):
    party.act("Host", "start")
    spoil(store, party, "record", lambda packed: with_table(packed, lambda it: it.update(seats=[])))
    eventually(lambda: not has_deadline(store, party) and errors_about(own, party))
    assert len(errors_about(own, party)) == 1


def test_a_table_of_a_game_that_is_not_here_is_a_503_and_keeps_its_deadline(own, store, party):
    party.act("Host", "start")
    spoil(store, party, "record", lambda packed: with_table(packed, lambda it: it.update(game="snap")))
    before = store.hgetall(keys.table(party.id))
    time.sleep(1.2)  # until its turn has run out
    attempts = [party.send("Host", "GET"), party.attempt("Host", "abandon"), party.send("Host", "DELETE")]
    assert {code(attempt) for attempt in attempts} == {(503, "store_unavailable")}
    assert "does not have the game snap" in attempts[0].json()["detail"]
    assert store.hgetall(keys.table(party.id)) == before
    assert has_deadline(store, party)
    assert errors_about(own, party) == []


def test_rules_that_a_table_remembers_for_a_game_that_is_not_here_are_kept(store, party):
    remembered = {"snap": {"speed": 3}}
    spoil(store, party, "record", lambda packed: with_table(packed, lambda it: it.update(rules=remembered)))
    party.patch(rules=None, settings={"locked": True})
    record = msgspec.msgpack.decode(store.hget(keys.table(party.id), "record"))
    assert msgspec.msgpack.decode(record["table"])["rules"] == remembered
