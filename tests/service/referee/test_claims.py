"""A seat moves to another device by a claim, and its hidden cards go only where their holder sends them."""

import uuid

import pytest

from tests.support.api import code, ok
from tests.support.engine.holdem import HOLDEM

pytestmark = pytest.mark.any_redis

DEAD, FORBIDDEN = (401, "unauthorized"), (403, "forbidden")


@pytest.fixture
def party(both_apis):
    party = both_apis.table("", HOLDEM, settings={"friends": True})
    for name in ("Ann", "Bo", "Cy"):
        party.join(name)
    return party


def resume(party, name="Cy", token=None, key=None, **more):
    body = {"code": party.code, "name": name, "resume": True, **more}
    return party.api.post("/v1/join", body, token=token, key=key)


def claim(party, device, name="Cy", **more):
    """The device goes by that name in `party.tokens`."""
    reply = resume(party, name, **more)
    assert reply.status_code == 202, reply.text
    party.tokens[device] = reply.json()["token"]
    return reply.json()


def answer(party, who, allow=True, seat=2, key=None, **more):
    return party.send(who, "POST", f"/seats/{seat}/claim", {"allow": allow, **more}, key=key)


def holders(party, seat=2):
    views = {who: party.send(who, "GET") for who in party.tokens}
    return [who for who, view in views.items() if view.is_success and view.json()["you"].get("seat") == seat]


def cards(party, who):
    return party.view(who)["you"]["cards"]


def test_a_claim_opens_nothing_and_the_table_is_told(party):
    party.start()
    key = str(uuid.uuid4())
    claimed = claim(party, "tablet", " cy ", key=key)
    assert (claimed["seat"], claimed["table"]) == (2, party.view())
    assert party.log()[-1]["seat_claimed"] == {"seat": 2, "mark": claimed["mark"]}
    assert claimed["mark"] in party.log()[-1]["text"]
    assert [it["mark"] for it in party.view("Cy")["claims"]] == [claimed["mark"]]
    assert claim(party, "tablet", " cy ", key=key) == claimed
    assert holders(party) == ["Cy"]
    attempts = [answer(party, "tablet"), answer(party, "tablet", False), party.attempt("tablet", "fold")]
    assert {code(it) for it in [*attempts, answer(party, None)]} == {DEAD}


def test_the_seats_own_token_hands_it_over_cards_and_all_and_may_retry(party):
    hand = cards(party.start(), "Cy")
    claim(party, "tablet")
    with party.stream("Cy") as old:
        next(old)
        allowed = ok(answer(party, "Cy", key="k"))
        assert list(old) == []
    assert allowed["table"]["you"] == {"role": "spectator", "cards": []}
    assert ok(answer(party, "Cy", key="k")) == allowed
    assert (holders(party), cards(party, "tablet")) == (["tablet"], hand)
    assert code(answer(party, "Cy", False)) == DEAD


def test_a_refused_claim_is_over_even_if_someone_else_had_allowed_it(party):
    claim(party.start(), "thief")
    ok(answer(party, "Bo"))
    ok(answer(party, "Cy", False))
    party.act("Host", "abandon")
    assert holders(party) == ["Cy"]
    assert code(answer(party, "Bo")) == (409, "action_not_available")


def test_with_rival_claims_the_answer_names_a_mark(party):
    claim(party, "thief")
    mark = claim(party, "tablet")["mark"]
    assert answer(party, "Cy").json()["errors"][0]["field"] == "mark"
    assert code(answer(party, "Cy", mark="0000")) == (409, "action_not_available")
    assert "claims" not in ok(answer(party, "Cy", mark=int(mark)))["table"]
    assert holders(party) == ["tablet"]


def test_an_answer_that_came_too_early_does_not_let_in_a_later_claimant(party):
    assert code(answer(party, "Cy", key="k")) == (409, "action_not_available")
    claim(party, "thief")
    assert code(answer(party, "Cy", key="k")) == (409, "action_not_available")


@pytest.mark.parametrize("who", ["Bo", "Host"])
def test_when_another_allows_it_it_waits_for_the_cards_to_go_and_never_shows_them(party, who):
    claim(party.start(), "tablet")
    (told,) = ok(answer(party, who))["events"]
    assert told["claim_answered"].get("by_seat") == party.seats.get(who)
    assert told["text"].startswith({"Bo": "Bo allows", "Host": "The host allows"}[who])
    party.act("Ann", "raise", amount=10)
    party.act("Bo", "call")
    assert holders(party) == ["Cy"]
    assert party.act("Cy", "fold")["table"]["status"] == "playing"
    assert holders(party) == ["tablet"]
    assert party.view("tablet")["you"] == {"role": "player", "cards": [], "seat": 2}


def test_a_displaced_token_takes_the_seat_back_whatever_the_thief_has_changed(party):
    claim(party, "thief")
    ok(answer(party, "Bo"))
    claim(party, "thief's spare")
    ok(answer(party, "thief"))
    ok(party.send("thief's spare", "PATCH", "", {"settings": {"locked": True}}))
    ok(party.send("thief's spare", "PATCH", "/seats/2", {"name": "Mal"}))
    ok(party.send("thief's spare", "POST", "/join_code"))
    assert (holders(party), party.view()["reclaimable"]) == (["thief's spare"], [2])
    assert code(answer(party, "Cy", False, seat=1)) == DEAD

    back = ok(answer(party, "Cy", False, key="k"))
    assert back["table"]["you"]["seat"] == 2
    assert ok(answer(party, "Cy", False, key="k")) == back
    assert holders(party) == ["Cy"]
    assert code(answer(party, "thief's spare", False)) == DEAD


@pytest.mark.parametrize("way", ["refuses", "resumes", "allows a claim"])
def test_in_mid_hand_it_is_back_at_once_and_plays_the_others_cards_unseen(party, way):
    claim(party, "tablet")
    ok(answer(party, "Bo"))
    assert cards(party.start(dealer=2), "tablet")
    if way == "refuses":
        ok(answer(party, "Cy", False))
    elif way == "resumes":
        party.tokens["Cy"] = ok(resume(party, token=party.tokens["Cy"]))["token"]
    else:
        claim(party, "new")
        ok(answer(party, "Cy"))
        party.tokens["Cy"] = party.tokens.pop("new")
    assert holders(party) == ["Cy"]
    assert party.log()[-1]["seat_resumed"] == {"seat": 2, "cards_withheld": True}
    assert party.act("Cy", "call")["table"]["you"] == {"role": "player", "cards": [], "seat": 2}
    party.act("Host", "abandon")
    assert len(cards(party.start(), "Cy")) == 2


def test_a_locked_table_still_admits_its_own_players(party):
    party.patch(settings={"locked": True})
    plain = [party.api.post("/v1/join", {"code": party.code, "name": name}) for name in ("Cy", "Di")]
    assert list(map(code, plain)) == [(409, "name_taken"), (409, "table_locked")]
    claim(party, "tablet")
    ok(answer(party, "Bo"))
    assert holders(party) == ["tablet"]


def test_the_host_answers_for_a_hosted_seat_and_gets_it_back_as_hosted(api):
    party = api.table(game=HOLDEM, settings={"friends": True}).start()
    hand = cards(party, "Cy")
    claim(party, "tablet")
    ok(answer(party, "Host"))
    assert (cards(party, "tablet"), code(party.send("Host", "GET", params={"seat": 2}))) == (hand, FORBIDDEN)
    claim(party, "host's phone", token=party.tokens["Host"])
    assert party.log()[-1]["text"].startswith("The host asks")
    ok(answer(party, "tablet"))
    assert party.view("Host", seat=2)["you"]["cards"] == hand


def test_claims_cannot_be_used_to_pester(party):
    replies = [resume(party) for _ in range(8)]
    assert [reply.status_code for reply in replies] == [202] * 5 + [429] * 3
    assert party.count("seat_claimed") == 5


def test_a_resume_never_changes_a_seats_external_id(party):
    party.join("Di", external_id="di")
    for name, seat, own_id in (("Di", 3, "di"), ("Cy", 2, None)):
        claim(party, "new", name, external_id="mal")
        ok(answer(party, name, seat=seat))
        assert party.view("Host")["seats"][seat].get("external_id") == own_id


@pytest.mark.parametrize("friends", [False, True])
def test_an_apps_user_moves_by_its_key_at_once_and_in_no_other_way(alpha, friends):
    party = alpha.table("Ann", HOLDEM, settings={"friends": friends})
    body = {"code": party.code, "name": "Bo", "external_id": "u-bo"}
    party.tokens["Bo"] = ok(alpha.send("POST", "/v1/join", body))["token"]
    hand = cards(party.start(), "Bo")
    party.patch(settings={"locked": True})
    assert {code(resume(party, "Bo", token)) for token in (None, party.tokens["Bo"], alpha.key)} == {
        FORBIDDEN
    }
    assert code(resume(party, "Bo", alpha.key, external_id="u-cy")) == (404, "seat_not_found")

    moved = resume(party, "Another name", alpha.key, external_id="u-bo")
    assert (moved.status_code, moved.json()["seat"], moved.json()["table"]["you"]["cards"]) == (201, 1, hand)
    assert code(party.send("Bo", "GET")) == DEAD


@pytest.mark.parametrize("holder", ["clock", "joiners", "creator", "app", "c1"])
def test_no_token_passes_for_one_of_the_servers_own_holders(party, holder):
    assert code(party.api.post(f"{party.path}/start", token=f"{holder}_{'0' * 40}", key="k")) == DEAD


def test_a_token_that_the_host_knows_takes_its_seat_back_as_a_hosted_one(api):
    party = api.table(game=HOLDEM, settings={"friends": True})
    claim(party, "tablet")
    ok(answer(party, "Bo"))
    assert not party.view()["seats"][2]["hosted"]
    assert ok(answer(party, "Cy", False))["table"]["seats"][2]["hosted"]


def test_a_ban_closes_the_claim_that_the_banned_player_had_allowed_themselves(party):
    claim(party.start(), "Bo's spare")
    ok(answer(party, "Bo"))
    ok(party.send("Ann", "DELETE", "/seats/1", params={"ban": True}))
    party.act("Host", "abandon")
    assert holders(party) == ["Cy"]
