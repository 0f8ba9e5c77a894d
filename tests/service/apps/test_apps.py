"""What an app's key may do, and where it may not."""

import pytest

from tests.support.api import code, ok
from tests.support.apps import unique
from tests.support.engine.story import DEALER

pytestmark = pytest.mark.any_redis

UNAUTHORIZED = (401, "unauthorized")


def test_an_apps_key_does_all_that_the_host_token_does(alpha):
    party = alpha.table().start("6H", dealer=0)
    party.tokens |= {"Token": party.created["host_token"], "Old key": alpha.old_key}
    assert party.view("Host") == party.view("Token") == party.view("Old key")
    assert party.view("Host", seat=0)["you"]["cards"] == ["6H"]
    with party.stream("Host") as stream:
        assert next(stream)["table"]["you"]["role"] == "host"
        guessed = party.act("Host", "guess", guess="2")
        assert stream.until(guessed["next_after"]) == guessed["events"]
    party.act("Host", "abandon")
    party.patch(settings={"pause_ms": 5})
    assert ok(party.send("Host", "POST", "/seats", {"name": "Cy"}))["token"]
    for method, tail in [
        ("POST", "/seats/2/token"),
        ("DELETE", "/seats/2"),
        ("GET", "/rounds"),
        ("DELETE", ""),
    ]:
        assert party.send("Host", method, tail).is_success


def test_an_apps_key_is_refused_at_every_other_table(api, alpha, beta):
    for party in (api.table(), beta.table()):
        party.tokens["Alpha"], log = alpha.key, party.log()
        for method, tail, body in [
            *(("GET", tail, None) for tail in ("", "/events", "/summary", "/rounds", "/stream")),
            *(("POST", tail, None) for tail in ("/start", "/join_code", "/seats/0/token")),
            *(("DELETE", tail, None) for tail in ("", "/seats/0")),
            ("PATCH", "", {"metadata": "mine"}),
            ("POST", "/seats", {"name": "Eve"}),
        ]:
            assert code(party.send("Alpha", method, tail, body)) == UNAUTHORIZED, tail
        assert code(alpha.send("POST", "/v1/join", {"code": party.code, "name": "Eve"})) == UNAUTHORIZED
        assert party.log() == log


def test_no_app_lists_hears_of_or_matches_at_anothers_tables(api, alpha, beta, receiver):
    name, feed = unique(), alpha.feed()
    own, others = alpha.table(external_id=name), beta.table(external_id=name)
    plain = ok(api.post("/v1/tables", {"game": DEALER, "external_id": name}))["table"]["id"]
    assert (alpha.ids(external_id=name), beta.ids(external_id=name)) == ([own.id], [others.id])
    assert [bool(feed.of(it)) for it in (own.id, others.id, plain)] == [True, False, False]
    assert alpha.seat(name, "Ann")["table"]["id"] != beta.seat(name, "Ann")["table"]["id"]
    assert receiver.hooks(own.id) == receiver.hooks(plain) == []


@pytest.mark.parametrize("path", ["/v1/tables", "/v1/feed", "/v1/match"])
def test_only_an_apps_key_opens_the_apps_routes(api, alpha, path):
    match = {"pool": "a", "name": "Ann", "external_id": "ann", "table": {"game": DEALER}}
    method, body = ("POST", match) if "match" in path else ("GET", None)
    for token in (None, alpha.key[:-1], alpha.table().created["host_token"]):
        assert code(api.request(method, path, body, token=token)) == UNAUTHORIZED


def test_a_mistyped_key_makes_no_table_and_no_seat_but_a_tables_token_is_let_by(api, alpha):
    party = api.table()
    for path, body in [("/v1/tables", {"game": DEALER}), ("/v1/join", {"code": party.code, "name": "Eve"})]:
        refusal = api.post(path, body, token=alpha.key[:-1])
        assert (code(refusal), "kingfisher" in refusal.text) == (UNAUTHORIZED, False)
        assert api.post(path, body, token=party.tokens["Bo"]).status_code == 201


def test_a_retry_survives_a_change_of_key_and_is_no_other_apps(api, alpha, beta):
    def twice(path, body):
        key = unique()
        first, second = (ok(api.post(path, body, token=it, key=key)) for it in (alpha.old_key, alpha.key))
        assert first == second
        return first["table"], key

    table, key = twice("/v1/tables", {"game": DEALER, "players": [{"name": "Ann"}]})
    twice("/v1/join", {"code": table["join_code"], "name": "Bo"})
    twice(f"/v1/tables/{table['id']}/start", {})
    twice("/v1/match", {"pool": unique(), "name": "Ann", "external_id": "ann", "table": {"game": DEALER}})
    assert ok(beta.send("POST", "/v1/tables", {"game": DEALER}, key=key))["table"]["id"] != table["id"]


def test_only_the_host_and_the_app_see_a_tables_own_id_and_metadata(alpha):
    party = alpha.table(external_id="channel 7", metadata="é" * 1024)
    assert party.view("Host")["metadata"] == "é" * 1024
    table = party.patch(metadata="walrus")["table"]
    assert (table["external_id"], table["metadata"]) == ("channel 7", "walrus")
    seen = str(
        [party.poll("Ann", after=0), party.poll(after=0), party.join("Cy"), party.view("Host", seat=0)]
    )
    assert ("walrus" in seen, "channel 7" in seen) == (False, False)
    assert code(party.send("Host", "PATCH", "", {"metadata": "é" * 1025})) == (422, "invalid_request")
    assert {"external_id", "metadata"}.isdisjoint(party.patch(external_id=None, metadata=None)["table"])


def test_with_app_only_nobody_but_the_app_may_join(api, alpha):
    party = alpha.table(settings={"app_only": True})
    body = {"code": party.code, "name": "Cy", "external_id": "cy"}
    for token in (None, party.created["host_token"], party.tokens["Ann"]):
        assert code(api.post("/v1/join", body, token=token)) == (403, "forbidden")
    seated = ok(alpha.send("POST", "/v1/join", body))
    assert (seated["table"]["you"]["role"], seated["table"]["seats"][2]["hosted"]) == ("player", False)
    assert ok(api.get(party.path, token=seated["token"]))["you"]["seat"] == 2
