"""Sixteen callers at once, across two servers."""

import threading
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

from tests.support.api import code, ok
from tests.support.engine.chance import random_body
from tests.support.engine.story import DEALER, DRINKING

CALLERS = 16


def race(api, other_api, request):
    """Calls `request(api, number)` for each caller, all released together."""
    gate = threading.Barrier(CALLERS)

    def call(number):
        gate.wait()
        return request((api, other_api)[number % 2], number)

    with ThreadPoolExecutor(CALLERS) as threads:
        return list(threads.map(call, range(CALLERS)))


def outcomes(responses):
    return Counter(code(response) for response in responses)


def test_of_sixteen_callers_racing_for_one_turn_one_wins(api, other_api):
    party = api.table().start("6H", dealer=0)
    before = party.log()
    responses = race(api, other_api, lambda via, _: party.via(via).attempt("Bo", "guess", guess="6"))
    assert outcomes(responses) == {(200, None): 1, (409, "action_not_available"): 15}
    (winner,) = [response.json() for response in responses if response.is_success]
    assert party.log() == before + winner["events"]


def test_of_sixteen_callers_who_name_one_version_one_wins(api, other_api):
    party = api.table().start("6H", dealer=0)
    body = {"guess": "2", "if_version": party.view()["version"]}
    responses = race(api, other_api, lambda via, _: party.via(via).attempt("Bo", "guess", **body))
    assert outcomes(responses) == {(200, None): 1, (409, "stale_version"): 15}


def test_sixteen_callers_with_one_key_have_one_effect_and_equal_answers(api, other_api):
    party = api.table().start("6H", dealer=0)
    before = party.log()
    answers = race(api, other_api, lambda via, _: party.via(via).act("Bo", "guess", "a key", guess="2"))
    assert answers == answers[:1] * CALLERS
    assert party.log() == before + answers[0]["events"]


def test_sixteen_creates_with_one_key_make_one_table(api, other_api):
    key, body = str(uuid.uuid4()), {"game": DEALER, "players": [{"name": "Ann"}]}
    answers = race(api, other_api, lambda via, _: ok(via.post("/v1/tables", body, key=key)))
    assert answers == answers[:1] * CALLERS


def test_of_sixteen_callers_racing_for_the_last_seat_one_sits_down(api, other_api):
    party = api.table(" ".join(f"P{number}" for number in range(19)))
    responses = race(
        api, other_api, lambda via, n: via.post("/v1/join", {"code": party.code, "name": f"{n}"})
    )
    assert outcomes(responses) == {(201, None): 1, (409, "table_full"): 15}
    winner = next(number for number, response in enumerate(responses) if response.is_success)
    assert [seat["name"] for seat in party.view()["seats"][19:]] == [str(winner)]


def test_sixteen_seats_that_each_make_a_legal_change_all_succeed(api, other_api):
    party = api.table(" ".join(f"P{number}" for number in range(CALLERS)))
    before = party.log()

    def rename(via, seat):
        return ok(party.via(via).send(f"P{seat}", "PATCH", f"/seats/{seat}", {"name": f"Q{seat}"}))

    events = [event for answer in race(api, other_api, rename) for event in answer["events"]]
    assert party.log() == before + sorted(events, key=lambda event: event["seq"])
    assert [seat["name"] for seat in party.view()["seats"]] == [f"Q{seat}" for seat in range(CALLERS)]


def test_seats_that_owe_drinks_together_all_give_them_once(api, other_api):
    names = ["Ann", "Bo", "Cy"]
    party = api.table(" ".join(names), DRINKING)
    # Each is dealt a seven, and the first card of the Good pile is the fourth.
    party.start("7C 7D 7H 2C 2D 2H 3C 3D 3H 4C 4D 4H", "7S")
    rng = Random(0)
    while (action := party.view("Host")["actions"][0])["action"] != "flip":
        party.act("Host", action["action"], **random_body(rng, action))
    owing = party.act("Host", "flip")["table"]["actions"]
    before = party.log()

    def give(via, number):
        debt = owing[number % 3]
        drinks = [{"to": debt["inputs"][0]["seats"][0], "amount": debt["amount"]}]
        return party.via(via).act(names[debt["seat"]], "give", "a key", drinks=drinks)

    events = {event["seq"]: event for answer in race(api, other_api, give) for event in answer["events"]}
    assert party.log() == before + [events[seq] for seq in sorted(events)]
    assert sorted(event["drank"]["given_by"] for event in events.values() if "drank" in event) == [0, 1, 2]
