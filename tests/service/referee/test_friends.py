"""Among friends anyone runs the table and may claim a seat. Among strangers nobody can."""

import uuid

import pytest

from tests.support.api import code, ok
from tests.support.engine.story import DEALER, STUD

pytestmark = pytest.mark.any_redis

FRIENDS = {"friends": True}


def join(party, name, key=None, **more):
    return party.api.post("/v1/join", {"code": party.code, "name": name, **more}, key=key)


def running_the_table(party, who):
    yield party.send(who, "POST", "/seats", {"name": "Robo", "bot": True})
    yield party.send(
        who, "PATCH", "", {"game": STUD, "rules": {STUD: {"ante": 0}}, "settings": {"pause_ms": 60_000}}
    )
    yield party.send(who, "PATCH", "/seats/0", {"chips": 500, "drinks": 2})
    yield party.send(who, "PATCH", "/seats/2", {"sitting_out": True})
    yield party.attempt(who, "start", dealer=0)
    yield party.attempt(who, "abandon")
    yield party.attempt(who, "rematch", drinks=True)
    yield party.send(who, "DELETE", "/seats/2", params={"ban": True})
    yield party.send(who, "POST", "/join_code")


def test_among_friends_any_seat_runs_the_table_and_elsewhere_none_does(both_apis):
    party = both_apis.table(settings=FRIENDS)
    assert party.view()["settings"]["shared_control"]
    assert all(ok(response) for response in running_the_table(party, "Bo"))
    assert {code(response) for response in running_the_table(both_apis.table(), "Bo")} == {(403, "forbidden")}


def test_cards_stacks_hosted_seats_and_deleting_stay_with_the_host(api):
    party = api.table(settings=FRIENDS)
    attempts = [
        party.send("Bo", "GET", params={"seat": 0}),
        party.attempt("Bo", "start", stack=[["7H"]]),
        party.attempt("Bo", "start", seat=0),
        party.send("Bo", "POST", "/seats", {"name": "Puppet"}),
        party.send("Bo", "POST", "/seats/0/token"),
        party.send("Bo", "PATCH", "", {"metadata": "mine"}),
        party.send("Bo", "DELETE"),
    ]
    assert {code(attempt) for attempt in attempts} == {(403, "forbidden")}


@pytest.mark.parametrize("friends", [True, False])
def test_friends_is_fixed_at_creation(api, friends):
    party = api.table(settings={"friends": friends})
    assert code(party.send("Host", "PATCH", "", {"settings": {"friends": not friends}})) == (
        422,
        "invalid_request",
    )
    settings = party.patch(settings=None)["table"]["settings"]
    assert (settings["friends"], settings["shared_control"]) == (friends, friends)


def test_a_namesake_is_claimed_by_its_label(api):
    party = api.table("Sam Sam", settings=FRIENDS)
    assert [ok(join(party, name, resume=True))["seat"] for name in ("Sam (2)", "Sam")] == [1, 0]


def test_resume_obeys_bans_and_revives_nobody(api):
    party = api.table("Ann Bo Robo*", settings=FRIENDS)
    party.join("Cy", external_id="cy")
    ok(party.send("Ann", "DELETE", "/seats/3", params={"ban": "true"}))
    assert code(join(party, "Ann", resume=True, external_id="cy")) == (403, "banned")
    assert {code(join(party, name, resume=True)) for name in ("Cy", "Robo", "Di")} == {
        (404, "seat_not_found")
    }


def test_among_strangers_resume_is_refused_and_a_name_may_be_shared(api):
    party = api.table(settings={"shared_control": True})
    assert code(join(party, "Ann", resume=True)) == (403, "forbidden")
    assert ok(join(party, "Ann"))["table"]["seats"][3]["label"] == "Ann (2)"


def test_a_new_code_stops_the_old_at_once_but_not_a_retry(both_apis):
    party, key = both_apis.table(), str(uuid.uuid4())
    joined = ok(join(party, "Di", key))
    changed = ok(party.send("Host", "POST", "/join_code", key="k"))
    new_code = changed["table"]["join_code"]
    assert ok(party.send("Host", "POST", "/join_code", key="k")) == changed
    assert code(join(party, "Eve")) == (404, "code_not_found")
    assert ok(join(party, "Di", key))["token"] == joined["token"]
    assert new_code not in str(party.log()) + str(party.view())
    party.code = new_code
    assert party.join("Eve")["seat"] == 4


def test_seat_numbers_go_on_past_a_byte_and_retries_still_find_their_tokens(api):
    party = api.table("Ann")
    for seat in range(1, 258):
        party.api.http.post(f"{api.url}/v1/join", json={"code": party.code, "name": "Passer"})
        party.api.http.delete(
            f"{api.url}{party.path}/seats/{seat}", headers={"Authorization": f"Bearer {party.tokens['Host']}"}
        )
    key = str(uuid.uuid4())
    joined = party.join("Bo", key)
    assert (joined["seat"], len(joined["table"]["seats"])) == (258, 100)
    assert party.join("Bo", key) == joined
    assert party.view("Bo")["you"]["seat"] == 258


def test_one_person_is_soon_playing_with_no_host(api):
    settings = {"auto_start_seconds": 0, "fill_with_bots": True}
    party = api.table("", DEALER, settings=settings)
    after = party.join("Ann")["table"]["version"]
    started = party.poll("Ann", after=after, wait=15)
    assert [event["type"] for event in started["events"][:2]] == ["seat_added", "round_started"]
