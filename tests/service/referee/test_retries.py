import uuid

import pytest

from tests.support.api import Party, code, ok
from tests.support.engine.story import DEALER

pytestmark = pytest.mark.any_redis

NEW_TABLE = {"game": DEALER, "players": [{"name": "Ann"}, {"name": "Robo", "bot": True}, {"name": "Cy"}]}


def new_key():
    return str(uuid.uuid4())


def test_a_retried_move_gives_its_first_events_with_the_table_as_it_is_now(both_apis):
    party = both_apis.table().start("7H")
    first = party.act("Bo", "guess", key="k", guess="7")
    now = party.act("Ann", "deal")["table"]["version"]
    again = ok(party.send("Bo", "POST", "/guess", key="k", content=b' { "guess" : "seven" } '))

    assert again["events"] == first["events"]
    assert (again["table"]["version"], again["next_after"], again["has_more"]) == (
        now,
        first["next_after"],
        True,
    )
    assert party.view()["version"] == now


def test_a_key_belongs_to_one_caller_and_one_request(api):
    party = api.table().start("7H")
    party.act("Bo", "guess", key="k", guess="2")
    assert code(party.attempt("Bo", "guess", key="k", guess="3")) == (422, "idempotency_key_reused")
    assert code(party.attempt("Bo", "deal", key="k")) == (422, "idempotency_key_reused")
    assert party.act("Host", "guess", key="k", guess="2")["table"]["seats"][1]["drinks"] == 5


def test_a_dead_token_cannot_replay(api):
    party = api.table().start("7H")
    party.act("Bo", "guess", key="k", guess="2")
    ok(party.send("Host", "POST", "/seats/1/token"))
    assert code(party.attempt("Bo", "guess", key="k", guess="2")) == (401, "unauthorized")


def test_each_callers_latest_hundred_keys_are_kept(api):
    party = api.table().start("7H")
    guessed = party.act("Bo", "guess", key="bo", guess="2")

    def issue(number):
        return ok(party.send("Host", "POST", "/seats/0/token", key=f"key {number}"))["token"]

    tokens = [issue(number) for number in range(101)]
    for number in range(101):
        ok(party.send("Host", "PATCH", "/seats/0", {"name": f"Ann {number}"}))

    assert issue(1) == tokens[1]
    assert party.act("Bo", "guess", key="bo", guess="2")["events"] == guessed["events"]
    assert issue(0) not in tokens


def test_a_retried_create_gives_the_first_tokens_until_its_table_goes(both_apis):
    key = new_key()
    party = Party(both_apis, ok(both_apis.post("/v1/tables", NEW_TABLE, key=key)))
    ok(party.send("Host", "POST", "/seats/0/token"))
    again = both_apis.post("/v1/tables", NEW_TABLE, key=key)

    assert again.status_code == 201
    assert again.json() == party.created | {"table": party.view("Host")}
    assert code(both_apis.post("/v1/tables", {"game": DEALER}, key=key)) == (422, "idempotency_key_reused")
    party.send("Host", "DELETE")
    anew = ok(both_apis.post("/v1/tables", NEW_TABLE, key=key))
    assert anew["table"]["id"] != party.id
    assert anew["host_token"] != party.tokens["Host"]


def test_a_retried_join_takes_one_seat_even_after_the_table_is_locked(both_apis):
    party, key = both_apis.table(), new_key()
    first = party.join("Di", key=key)
    party.patch(settings={"locked": True})
    again = party.join("Di", key=key)
    assert (again["seat"], again["token"], len(again["table"]["seats"])) == (3, first["token"], 4)


def test_a_join_replayed_after_its_token_was_replaced_shows_nothing_private(api):
    party, key = api.table(), new_key()
    first = party.join("Di", key=key)
    ok(party.send("Host", "POST", "/seats/3/token"))
    party.start("7H", dealer=3)
    again = party.join("Di", key=key)
    assert (again["token"], again["table"]) == (first["token"], party.view())


def test_a_retried_new_seat_is_added_once(api):
    party = api.table()
    first, again = (ok(party.send("Host", "POST", "/seats", {"name": "Di"}, key="k")) for _ in range(2))
    assert first == again
    assert code(party.send("Host", "POST", "/seats/3/token", key="k")) == (422, "idempotency_key_reused")


def test_a_key_that_guards_tokens_must_be_long(api):
    join = {"code": api.table().code, "name": "Di"}
    for path, body in (("/v1/tables", NEW_TABLE), ("/v1/join", join)):
        for key in ("k" * 31, "k" * 256):
            assert api.post(path, body, key=key).json()["errors"][0]["field"] == "Idempotency-Key"
        assert api.post(path, body, key=uuid.uuid4().hex).status_code == 201
