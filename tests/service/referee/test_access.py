"""Who may see and do what, and above all what a host cannot learn of someone who joined by code."""

import uuid

import pytest

from tests.support.api import code, ok
from tests.support.engine.story import STUD

pytestmark = pytest.mark.any_redis

EVES_CARDS = ["9D", "JD"]


@pytest.fixture
def party(api):
    """Stud, with Ann hosted, a bot, and Eve who joined by code and is first to act."""
    party = api.table("Ann Robo*", STUD, table_cards=False)
    party.key = str(uuid.uuid4())
    party.join("Eve", key=party.key, external_id="eve@chat")
    return party.start("2C 9D 3C 4C JD 5C 6H AS 7H")


def test_each_caller_sees_only_its_own_cards(party):
    assert party.view("Eve")["you"] == {"role": "player", "seat": 2, "cards": EVES_CARDS, "hand": "ace high"}
    assert party.view("Ann")["you"]["cards"] == ["3C", "5C"]
    assert party.view("Host", seat=0) == party.view("Ann") == party.view("Ann", seat=0)
    assert party.view("Host")["you"] == {"role": "host", "cards": []}
    assert party.view()["you"] == {"role": "spectator", "cards": []}


def test_the_join_code_and_external_ids_are_not_public(party):
    assert [party.view(who).get("join_code") for who in ("Host", "Eve", None)] == [party.code] * 2 + [None]
    shown = [party.view(who)["seats"][2].get("external_id") for who in ("Host", "Eve", "Ann", None)]
    assert shown == ["eve@chat", "eve@chat", None, None]
    assert "eve@chat" not in str(party.log())
    assert party.code not in str(party.log())


@pytest.mark.parametrize("seat", [1, 2], ids=["a bot", "someone who joined"])
def test_the_host_can_neither_look_nor_act_as(party, seat):
    for tail in ("", "/events"):
        assert code(party.send("Host", "GET", tail, params={"seat": seat})) == (403, "forbidden")
    with party.stream("Host", seat=seat) as stream:
        assert code(stream.response) == (403, "forbidden")
    assert code(party.attempt("Host", "fold", seat=seat)) == (403, "forbidden")
    assert code(party.attempt("Host", "fold")) == (409, "not_your_turn")
    assert code(party.send("Host", "POST", f"/seats/{seat}/token")) == (409, "action_not_available")
    assert party.view("Host")["actions"] == []


@pytest.mark.parametrize("ending", ["kick", "abandon", "fold, then take the seat"])
def test_no_power_of_the_hosts_shows_a_joined_players_cards(party, ending):
    seen = [party.patch(settings={"shared_control": True})]
    seen.append(party.send("Host", "PATCH", "", {"settings": {"reveal_seed": True}}).json())
    if ending == "kick":
        seen.append(ok(party.send("Host", "DELETE", "/seats/2")))
    elif ending == "abandon":
        seen.append(party.act("Host", "abandon"))
    else:
        party.act("Eve", "fold")
    if ending != "kick":
        seen += [ok(party.send("Host", "POST", "/seats/2/token")), party.view("Host", seat=2)]
    seen += [party.attempt("Host", "abandon").json(), party.view("Host"), party.log()]

    assert party.view()["status"] == "finished"
    assert "seed" not in party.view()["shuffle"]
    assert [e["round_started"]["reveal_seed"] for e in party.log() if "round_started" in e] == [False]
    assert not [
        card for card in [*EVES_CARDS, "9♦", "J♦"] if f"'{card}'" in str(seen) or f" {card}" in str(seen)
    ]


def test_the_host_cannot_rejoin_as_someone_to_get_their_token(party, api):
    again = api.post("/v1/join", {"code": party.code, "name": "Eve", "external_id": "eve@chat"})
    assert code(again) == (409, "already_seated")
    assert party.join("Eve")["table"]["you"] == {"role": "player", "seat": 3, "cards": []}


def test_a_seat_cannot_borrow_another_or_do_the_hosts_work(party):
    attempts = [
        party.send("Ann", "GET", params={"seat": 2}),
        party.attempt("Ann", "fold", seat=2),
        party.attempt("Eve", "start"),
        party.attempt("Eve", "abandon"),
        party.send("Eve", "PATCH", "", {"settings": {"shared_control": True}}),
        party.send("Eve", "DELETE"),
        party.send("Eve", "POST", "/seats", {"name": "Friend"}),
        party.send("Eve", "PATCH", "/seats/0", {"name": "Loser"}),
        party.send("Eve", "PATCH", "/seats/2", {"chips": 9999}),
        party.send("Eve", "DELETE", "/seats/0"),
        party.send("Eve", "POST", "/seats/0/token"),
    ]
    assert [code(attempt) for attempt in attempts] == [(403, "forbidden")] * len(attempts)


def test_shared_control_lets_a_table_outlive_its_host(api):
    party = api.table("Ann Bo Cy Di", settings={"shared_control": True})
    for hosts_own in ({"dealer": 1}, {"stack": [["7H"]]}, {"house_deals": True}):
        assert code(party.attempt("Bo", "start", **hosts_own)) == (403, "forbidden")
    party.act("Bo", "start", cut="mine")
    party.act("Bo", "guess", guess=party.view("Ann")["you"]["cards"][0][:-1])
    assert party.act("Cy", "deal")["table"]["you"]["cards"] == []
    assert ok(party.send("Cy", "DELETE", "/seats/3"))["events"][0]["seat_left"] == {"seat": 3, "kicked": True}
    assert party.act("Cy", "abandon")["table"]["status"] == "finished"


def test_a_wrong_token_is_never_a_silent_spectator(party, api):
    eves = party.tokens["Eve"]
    wrong = [api.table().tokens["Host"], eves.replace("s2", "s0"), eves.replace("s2", "h"), eves[:-1], "x"]
    for header in [
        *(f"Bearer {token}" for token in wrong),
        "Bearer",
        f"Basic {eves}",
        eves,
        "Bearer é".encode(),
    ]:
        response = api.get(party.path, headers={"Authorization": header})
        assert code(response) == (401, "unauthorized")
        assert response.headers["WWW-Authenticate"] == "Bearer"
        assert eves[3:-1] not in response.text
    assert ok(api.get(party.path, headers={"Authorization": f"bearer  {eves}"}))["you"]["seat"] == 2
    assert code(api.get(party.path, params={"token": eves})) == (422, "invalid_request")


def test_a_change_or_a_seats_view_needs_a_token(party):
    attempts = [
        party.attempt(None, "fold"),
        party.send(None, "DELETE"),
        party.send(None, "GET", params={"seat": 0}),
    ]
    assert [code(attempt) for attempt in attempts] == [(401, "unauthorized")] * 3
