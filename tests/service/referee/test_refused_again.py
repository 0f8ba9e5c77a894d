"""A request that the table refused is refused again under its key, whatever has happened since."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import code, ok
from tests.support.engine.holdem import HOLDEM
from tests.support.sockets import Socket

pytestmark = pytest.mark.any_redis

NOT_YOUR_TURN = (409, "not_your_turn")


@pytest.mark.parametrize(("who", "seat"), [("Bo", {}), ("Host", {"seat": 1})])
def test_a_redelivered_call_does_not_put_a_player_all_in(both_apis, who, seat):
    party = both_apis.table(game=HOLDEM).start()
    first = party.attempt(who, "say", key="m1", text="call", **seat)
    assert code(first) == NOT_YOUR_TURN
    assert party.attempt(who, "say", key="m1", text="call", **seat).json() == first.json()
    version = party.act("Ann", "raise", amount="all_in")["table"]["version"]

    for _ in range(2):  # one server remembers the table, and the other loads it
        again = party.attempt(who, "say", key="m1", text="call", **seat)
        assert code(again) == NOT_YOUR_TURN
        assert "call" in [action["action"] for action in again.json()["actions"]]
        assert again.json()["text"].startswith("That was refused when it was first sent.")
    assert party.view()["version"] == version
    assert party.act(who, "say", key="m2", text="call", **seat)["events"][0]["wagered"]["all_in"]


def test_a_refusal_is_the_same_by_socket_and_by_http(api):
    party = api.table(game=HOLDEM).start()
    with Socket(party, "Bo") as socket:
        assert socket.move("call", key="by socket")["problem"]["code"] == "not_your_turn"
        assert code(party.attempt("Bo", "call", key="by http")) == NOT_YOUR_TURN
        party.act("Ann", "raise", amount="all_in")
        for key in ("by socket", "by http"):
            assert socket.move("call", key=key)["problem"]["code"] == "not_your_turn"
            assert code(party.attempt("Bo", "call", key=key)) == NOT_YOUR_TURN


def test_a_corrected_request_may_use_the_key_and_each_keeps_its_answer(both_apis):
    party = both_apis.table(game=HOLDEM).start()
    assert code(party.attempt("Ann", "raise", key="k", amount=3)) == (422, "illegal_move")
    raised = party.act("Ann", "raise", key="k", amount=4)
    assert code(party.attempt("Ann", "raise", key="k", amount=3)) == (422, "illegal_move")
    assert party.act("Ann", "raise", key="k", amount=4) == raised
    assert code(party.attempt("Ann", "raise", key="k", amount=5)) == (422, "idempotency_key_reused")


def test_chatter_and_a_bystanders_words_do_not_become_moves(api):
    party = api.table("Ann")
    said = {"k1": {"text": "seven", "seat": 0}, "k2": {"text": "seven", "external_id": "bo"}}

    def deliver():
        return [code(party.attempt("Host", "say", key, **body)) for key, body in said.items()]

    assert deliver() == [(422, "not_a_move"), (404, "seat_not_found")]
    ok(party.send("Host", "POST", "/seats", {"name": "Bo", "external_id": "bo"}))
    for dealer in (0, 1):
        party.start(dealer=dealer)
        assert deliver() == [(422, "not_a_move"), (404, "seat_not_found")]
        party.act("Host", "abandon")


def test_a_rematch_that_was_refused_in_mid_round_does_not_wipe_the_score_later(api):
    party = api.table().start("7H")
    party.act("Bo", "guess", guess="7")
    assert code(party.attempt("Host", "rematch", key="k", drinks=True)) == (409, "action_not_available")
    party.act("Host", "abandon")
    assert code(party.attempt("Host", "rematch", key="k", drinks=True)) == (409, "action_not_available")
    assert party.view()["seats"][0]["drinks"] == 14


def test_a_thousand_lines_of_chatter_push_out_no_receipt_and_no_refusal_and_wake_nobody(api):
    party = api.table(game=HOLDEM).start()
    assert code(party.attempt("Host", "say", key="early", text="call", seat=1)) == NOT_YOUR_TURN
    raised = party.act("Host", "raise", key="real", amount=10)
    host = {"Authorization": f"Bearer {party.tokens['Host']}"}

    def chat(number):
        headers = host | {"Idempotency-Key": f"line {number}"}
        return api.http.post(f"{api.url}{party.path}/say", json={"text": "lol"}, headers=headers).status_code

    with party.stream() as stream, ThreadPoolExecutor(4) as threads:
        next(stream)
        assert set(threads.map(chat, range(1000))) == {422}
        assert party.act("Host", "raise", key="real", amount=10) == raised
        assert code(party.attempt("Host", "say", key="early", text="call", seat=1)) == NOT_YOUR_TURN
        called = party.act("Bo", "call")
        assert next(stream)["events"] == called["events"]


def test_a_seats_room_for_refusals_is_bounded(api):
    party = api.table()
    for number in range(101):
        party.attempt("Bo", "guess", key=f"k{number}", guess="2")
    party.start("7H")
    assert code(party.attempt("Bo", "guess", key="k1", guess="2")) == (409, "action_not_available")
    assert party.act("Bo", "guess", key="k0", guess="2")["events"]


def test_copies_that_race_with_the_move_before_them_all_get_one_answer(both_apis):
    with ThreadPoolExecutor(7) as threads:
        for _ in range(15):
            party = both_apis.table(game=HOLDEM).start()
            senders = ["Bo"] * 3 + ["Ann"] + ["Bo"] * 3
            replies = list(threads.map(party.attempt, senders, ["call"] * 7, ["k"] * 7))
            (status,) = {reply.status_code for reply in replies[:3] + replies[4:]}
            assert party.view()["waiting_for"] == [{409: 1, 200: 2}[status]]
