"""Tables that release 1.1 stored are protected as new ones are."""

from types import SimpleNamespace

import pytest

from tests.release.support.checkout import COMMIT_OF_1_1, MARKS, folder_of, prepare
from tests.support.api import Api, code, ok
from tests.support.apps import Backend, declared
from tests.support.engine.holdem import HOLDEM
from tests.support.servers import Server

pytestmark = MARKS

ON, OFF = ({"reveal_seed": it} for it in (True, False))


def match(app, pool, person):
    body = {"pool": pool, "name": person, "external_id": person, "table": {"game": HOLDEM}}
    return ok(app.send("POST", "/v1/match", body))["table"]


def left_by_1_1(api):
    app = Backend(api, "quiz")
    parties = {
        name: api.table(game=HOLDEM, settings={"friends": True}) for name in ("friends", "on", "on and off")
    }
    parties["created on"] = api.table(game=HOLDEM, settings=ON)
    parties["app's"] = app.table("", settings={"friends": True})
    parties["app's"].join("Ann", external_id="u-ann")
    parties["crowded"] = api.table("A B C D E F G H I J K", HOLDEM)
    for name in ("on", "on and off"):
        parties[name].patch(settings=ON)
    for name in ("friends", "on", "on and off", "created on"):
        parties[name].start()
    parties["on and off"].patch(settings=OFF)
    sizes = {"few": 2, "many": 12}
    pools = {pool: match(app, pool, f"P{number}") for pool, size in sizes.items() for number in range(size)}
    return parties, pools


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    for part in ("files", "server"):
        prepare(part, COMMIT_OF_1_1)
    folder, command = tmp_path_factory.mktemp("stored"), [folder_of(COMMIT_OF_1_1) / ".venv/bin/croupier"]
    with Server(folder, command, **declared("quiz")) as release:
        parties, pools = left_by_1_1(Api(release.url, spec=SimpleNamespace(check=lambda response: None)))
    with Server(folder, **declared("quiz")) as today:
        api = Api(today.url)
        yield {name: party.via(api) for name, party in parties.items()} | {
            "pools": (Backend(api, "quiz"), pools)
        }
    assert '"level":"error"' not in today.log


def join(party, name, **more):
    return party.api.post("/v1/join", {"code": party.code, "name": name, **more})


def test_a_resume_is_only_a_claim_and_a_wager_cannot_be_abandoned(stored):
    party = stored["friends"]
    assert code(party.attempt("Cy", "abandon")) == (403, "forbidden")
    cards, claim = party.view("Cy")["you"]["cards"], join(party, "Cy", resume=True)
    assert (claim.status_code, party.view("Cy")["you"]["cards"]) == (202, cards)
    ok(party.send("Cy", "POST", "/seats/2/claim", {"allow": True}))
    assert ok(party.api.get(party.path, token=claim.json()["token"]))["you"]["cards"] == cards


@pytest.mark.parametrize(("name", "revealed"), [("created on", True), ("on", False), ("on and off", False)])
def test_a_seed_is_revealed_only_if_the_table_was_created_so(stored, name, revealed):
    party = stored[name]
    assert ("seed" in party.act("Host", "abandon")["table"]["shuffle"]) == revealed
    assert ("seed" in party.start().act("Host", "abandon")["table"]["shuffle"]) == revealed


def test_an_apps_table_knows_that_it_is_one(stored):
    attempts = [join(stored["app's"], "Mal", external_id="u-bo"), join(stored["app's"], "Ann", resume=True)]
    assert {code(attempt) for attempt in attempts} == {(403, "forbidden")}


def test_a_crowded_table_can_start(stored):
    party = stored["crowded"]
    assert [action["action"] for action in party.view("Host")["actions"]] == ["start"]
    assert party.start().view()["seats"][10]["waiting"]


def test_a_matched_table_gets_its_clock_and_size_when_the_next_person_comes(stored):
    app, pools = stored["pools"]
    for pool, has_room in (("few", True), ("many", False)):
        assert (match(app, pool, "Newcomer")["id"] == pools[pool]["id"]) == has_room
        table = ok(app.send("GET", f"/v1/tables/{pools[pool]['id']}"))
        assert table["settings"].items() >= {"max_seats": 10, "turn_seconds": 30, "app_only": True}.items()
        assert "deadline" in table
