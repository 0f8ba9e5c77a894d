"""Tables that release 1.1 stored are protected as new ones are, and its requests can be retried."""

import pytest

from tests.release.support.differences import assert_kept
from tests.release.support.evening import Exchange
from tests.release.support.releases import DEALER, HOLDEM, KINGS, MARKS, V1_0, V1_1
from tests.support.api import Api, code, ok
from tests.support.apps import Backend, declared, unique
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


def requests_new_in_1_1(api):
    """Makes one of each, with a key."""
    exchanges = []

    def post(path, token, **body):
        key = unique()
        response = api.post(path, body, token=token, key=key)
        exchanges.append(Exchange(path, body, token, key, response.status_code, ok(response)))

    def move(party, who, action, **body):
        post(f"{party.path}/{action}", party.tokens[who], **body)

    cup = api.table("Ann Bo", KINGS).start("5H JH", dealer=0)
    cup.act("Bo", "flip")
    move(cup, "Bo", "put_thumb_down")
    move(cup, "Ann", "tap")
    cup.act("Ann", "flip")
    move(cup, "Ann", "make_standing_rule", text="No pointing")

    party = api.table().start("7H", dealer=0)
    move(party, "Bo", "say", text="two")
    party.act("Host", "abandon")
    move(party, "Host", "rematch", drinks=True)
    move(party, "Host", "join_code")

    poker = api.table("Ann Bo Cy", HOLDEM, settings={"takebacks": True}).start(dealer=0)
    poker.act("Ann", "call")
    move(poker, "Ann", "undo")

    post("/v1/match", Backend(api, "quiz").key, pool="p", name="Di", external_id="di", table={"game": DEALER})
    return exchanges


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    with V1_1.install("server").server(folder, **declared("quiz")) as old:
        parties, pools = left_by_1_1(V1_1.api(old))
        exchanges = requests_new_in_1_1(V1_1.api(old))
    with Server(folder, **declared("quiz")) as today:
        api = Api(today.url)
        yield {name: party.via(api) for name, party in parties.items()} | {
            "pools": (Backend(api, "quiz"), pools),
            "exchanges": (api, exchanges),
        }
    assert '"level":"error"' not in today.log


def join(party, name, **more):
    return party.api.post("/v1/join", {"code": party.code, "name": name, **more})


def test_a_retry_of_each_request_that_1_1_added_gets_the_first_reply(stored):
    api, exchanges = stored["exchanges"]
    added = V1_1.keyed_operations - V1_0.install("server").keyed_operations
    assert {V1_1.operation_at(exchange.path) for exchange in exchanges} == added
    for exchange in exchanges:
        again = exchange.again(api)
        assert again.status_code == exchange.status, (exchange.path, again.text)
        assert_kept(exchange.reply, again.json(), ignoring={"table", "has_more"})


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
