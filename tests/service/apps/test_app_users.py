"""At an app's table, only the app's key vouches for an `external_id`."""

import pytest

from tests.support.api import code, ok
from tests.support.engine.holdem import HOLDEM

pytestmark = pytest.mark.any_redis

FORBIDDEN = (403, "forbidden")


def join(party, name, token=None, **more):
    return party.api.post("/v1/join", {"code": party.code, "name": name, **more}, token=token)


def test_a_stranger_cannot_be_a_user_and_a_guest_may_still_join(alpha):
    party = alpha.table("", HOLDEM, settings={"keep_seats": True, "friends": True})
    ann = ok(join(party, "Ann", alpha.key, external_id="u-ann"))
    ok(party.send("Host", "DELETE", "/seats/0"))
    party.join("Mal")
    attempts = [
        join(party, "Ann", external_id="u-ann"),
        join(party, "Ann", party.tokens["Mal"], external_id="u-new"),
        join(party, "Ann", party.created["host_token"], external_id="u-ann"),
        join(party, "Mal", external_id="u-ann", resume=True),
        party.send("Mal", "POST", "/seats", {"name": "Robo", "bot": True, "external_id": "u-ann"}),
    ]
    assert {code(attempt) for attempt in attempts} == {FORBIDDEN}
    assert ok(join(party, "Ann", alpha.key, external_id="u-ann"))["seat"] == ann["seat"]


def test_the_host_token_does_not_move_a_users_seat(alpha):
    party = alpha.table("")
    ok(join(party, "Ann", alpha.key, external_id="u-ann"))
    path = f"{party.path}/seats/0/token"
    assert code(party.api.post(path, token=party.created["host_token"])) == FORBIDDEN
    assert ok(party.api.post(path, token=alpha.key))["token"]
