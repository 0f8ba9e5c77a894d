"""The WebSocket, through a third party's client."""

from itertools import count
from random import Random

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.api import code, ok
from tests.support.engine.chance import random_action, random_body
from tests.support.engine.story import DRINKING, STUD
from tests.support.sockets import UPGRADE, Socket, connected, refused

pytestmark = pytest.mark.any_redis

POLICY = 1008


@pytest.fixture
def party(api):
    """Ann deals and holds the 6♥, and Bo is to guess."""
    return api.table().start("6H 9C", dealer=0)


@pytest.mark.parametrize(
    "headers", [{}, UPGRADE | {"Sec-WebSocket-Version": "8"}, UPGRADE | {"Sec-WebSocket-Key": "short"}]
)
def test_a_request_that_is_no_proper_upgrade_is_a_426(party, headers):
    assert code(party.send(None, "GET", "/socket", headers=headers)) == (426, "upgrade_required")


def test_a_token_on_the_upgrade_is_refused_by_name_and_makes_no_spectator(party):
    in_query = party.send(None, "GET", "/socket", params={"token": party.tokens["Ann"]}, headers=UPGRADE)
    in_header = party.send("Ann", "GET", "/socket", headers=UPGRADE)
    assert [it.json()["errors"][0]["field"] for it in (in_query, in_header)] == ["token", "Authorization"]
    with pytest.raises(InvalidStatus, match="422"):
        connected(party.api.url, party.path, additional_headers={"Authorization": "Bearer x"})


def test_a_socket_has_no_compression(party):
    with connected(party.api.url, party.path) as connection:
        assert "deflate" in connection.request.headers["Sec-WebSocket-Extensions"]
        assert "Sec-WebSocket-Extensions" not in connection.response.headers


@pytest.mark.parametrize("who", ["Ann", "Bo", "Host", None])
@pytest.mark.parametrize("opening", [{}, {"after": 2}, {"after": 999}])
def test_a_socket_is_sent_just_what_a_stream_is(party, other_api, who, opening):
    with Socket(party, who, **opening) as socket, party.stream(who, **opening) as stream:
        assert socket.next() == {"type": "update", "update": next(stream)}
        for by_server, guess in [(party, "2"), (party.via(other_api), "3")]:
            by_server.act("Bo", "guess", guess=guess)
            assert socket.next() == {"type": "update", "update": next(stream)}


def test_a_move_may_follow_the_opening_at_once_and_its_reply_follows_its_update(party):
    with Socket(party, "Bo") as socket:
        for guess in "23":  # with the same id
            socket.send({"id": "ü", "action": "guess", "body": {"guess": guess}})
        _, first, first_reply, second, second_reply = (socket.next() for _ in range(5))
    for update, reply in [(first, first_reply), (second, second_reply)]:
        assert reply == {"type": "reply", "id": "ü", "version": update["update"]["next_after"]}
    assert [it["guessed"]["guess"] for it in socket.events if "guessed" in it] == ["2", "3"]


@pytest.mark.parametrize("game", [DRINKING, STUD])
def test_a_round_is_played_through_sockets_on_two_servers(api, other_api, game):
    party, rng = api.table(game=game), Random(game)
    with Socket(party, "Host", after=0) as one, Socket(party.via(other_api), "Host", after=0) as other:
        version = one.move("start")["version"]
        while (socket := rng.choice([one, other])).until(version) and socket.table["status"] == "playing":
            action = random_action(rng, socket.table["actions"])
            version = socket.move(action["action"], **random_body(rng, action))["version"]
            assert socket.table["version"] == version
        assert one.until(version) == other.until(version) == party.log()


def test_the_tables_own_moves_go_by_socket_too(api):
    party = api.table(settings={"takebacks": True}, game=STUD)
    with Socket(party, "Host") as socket:
        socket.move("start")
        while socket.table["actions"][0]["action"] == "deal":
            socket.move("deal")
        (seat,) = socket.table["waiting_for"]
        text = socket.table["actions"][0]["buttons"][0]["text"]
        answers = [socket.move("say", text=text, seat=seat), socket.move("undo"), socket.move("abandon")]
    assert [answer["type"] for answer in answers] == ["reply"] * 3


@pytest.mark.parametrize("naming", [{"seat": 1}, {"external_id": "bo@chat"}])
def test_the_seat_that_a_host_opens_with_is_its_view_and_its_default(api, naming):
    players = [{"name": "Ann"}, {"name": "Bo", "external_id": "bo@chat"}]
    party = api.table("", settings={})
    for player in players:
        ok(party.send("Host", "POST", "/seats", player))
    party.start("6H", dealer=1)
    with Socket(party, "Host", **naming) as socket:
        assert socket.next()["update"]["table"]["you"] == {"role": "player", "seat": 1, "cards": ["6H"]}
        assert refused(socket.move("guess", guess="2")) == (409, "not_your_turn")
        assert socket.move("guess", guess="2", seat=0)["type"] == "reply"


def test_a_host_who_looks_as_a_seat_is_cut_off_when_it_leaves(party):
    with Socket(party, "Host", seat=2) as socket:
        socket.next()
        party.send("Host", "DELETE", "/seats/2")
        assert socket.ending() == ["seat_not_found", POLICY]


@pytest.mark.parametrize(
    ("who", "action", "body"),
    [
        ("Cy", "guess", {"guess": "2"}),
        (None, "guess", {"guess": "2"}),
        ("Bo", "guess", {}),
        ("Bo", "guess", {"guess": "red"}),
        ("Bo", "guess", {"guess": "2", "sneak": 1, "seat": "x"}),
        ("Bo", "guess", {"guess": "2", "if_version": 1}),
        ("Bo", "guess", {"guess": "2", "if_turn": "x"}),
        ("Bo", "guess", {"guess": "2", "seat": 0}),
        ("Bo", "fold", {}),
        ("Bo", "abandon", {}),
        ("Bo", "say", {"text": "what a night"}),
    ],
)
def test_a_refusal_is_the_one_that_http_gives_and_leaves_the_socket_open(party, who, action, body):
    with Socket(party, who) as socket:
        assert socket.move(action, **body)["problem"] == party.attempt(who, action, **body).json()
        socket.send({"type": "ping"})
        assert socket.next() == {"type": "heartbeat"}


@pytest.mark.parametrize(
    ("message", "its_id", "problem"),
    [
        ("{nope", None, "malformed_json"),
        (b"\xff\xfe\xfd", None, "malformed_json"),
        ("[" * 5000, None, "malformed_json"),
        ("[]", None, "invalid_request"),
        ({"action": "guess"}, None, "invalid_request"),
        ({"id": 7, "action": "guess"}, None, "invalid_request"),
        ({"id": "a"}, "a", "invalid_request"),
        ({"id": "a" * 256, "action": "deal"}, "a" * 255, "invalid_request"),
        ({"id": "a", "action": "guess", "guess": "2"}, "a", "invalid_request"),
        ({"id": "a", "action": "guess", "body": ["2"]}, "a", "invalid_request"),
        ({"id": "a", "action": "deal", "key": "k" * 256}, "a", "invalid_request"),
        ({"id": "a", "action": "deal", "\ud83c": 1}, "a", "invalid_request"),
        ({"id": "\ud83c", "action": "\ud83c", "key": "\ud83c"}, "?", "not_found"),
        ({"id": "a", "action": "seats"}, "a", "not_found"),
    ],
    ids=count(),
)
def test_a_message_that_is_no_move_is_refused_and_leaves_the_socket_open(party, message, its_id, problem):
    with Socket(party, "Bo") as socket:
        socket.send(message)
        answer = socket.answer()
        assert (answer.get("id"), answer["problem"]["code"]) == (its_id, problem)
        assert socket.move("guess", guess="2")["type"] == "reply"


def test_a_ping_or_an_unreadable_message_may_come_before_the_opening(party):
    with Socket(party) as socket:
        for message in ({"type": "ping"}, "{nope", {"token": party.tokens["Ann"]}):
            socket.send(message)
        assert [socket.next()["type"] for _ in range(3)] == ["heartbeat", "problem", "update"]
        assert socket.table["you"]["cards"] == ["6H"]


def test_a_retry_may_change_transport_and_server_and_happens_once(party, other_api):
    with Socket(party.via(other_api), "Bo") as socket:
        version = socket.move("guess", "first", guess="2")["version"]
        assert party.act("Bo", "guess", "first", guess=2)["events"] == socket.events
        assert socket.move("guess", "first", guess="2")["version"] == version
        assert refused(socket.move("guess", "first", guess="3"))[1] == "idempotency_key_reused"

        ok(party.send("Bo", "POST", "/guess", {"guess": "3"}, key="zwölf".encode()))
        assert socket.move("guess", "zwölf", guess="3")["version"] == socket.table["version"] > version
    assert party.count("guessed") == 2


@pytest.mark.parametrize(
    ("opening", "problem"),
    [
        ({"token": "s1_" + "0" * 40}, "unauthorized"),
        ({"token": ""}, "unauthorized"),
        ({"seat": 0}, "unauthorized"),
        ({"after": -1}, "invalid_request"),
        ({"tokne": "x"}, "invalid_request"),
        ({"id": "a", "action": "deal"}, "invalid_request"),
        ([], "invalid_request"),
    ],
)
def test_a_wrong_opening_is_a_problem_and_then_a_close(party, opening, problem):
    with Socket(party) as socket:
        socket.send(opening)
        assert socket.ending() == [problem, POLICY]
        assert socket.table is None


def test_a_player_cannot_open_as_another_seat(party):
    with Socket(party, "Bo", seat=0) as socket:
        assert (socket.ending(), socket.table) == (["forbidden", POLICY], None)


def test_a_socket_ends_with_its_token_or_its_table(party, other_api):
    with Socket(party, "Bo") as player, Socket(party, None) as spectator:
        assert player.next()["type"] == spectator.next()["type"] == "update"
        ok(party.via(other_api).send("Host", "POST", "/seats/1/token"))
        assert player.ending() == ["unauthorized", POLICY]
        assert player.events == []
        party.send("Host", "DELETE")
        assert spectator.ending() == ["table_not_found", POLICY]
    with Socket(party, None) as latecomer:
        assert latecomer.ending() == ["table_not_found", POLICY]


def test_sockets_and_streams_share_a_tokens_limit(party):
    sockets = [Socket(party, "Bo") for _ in range(9)]
    assert {socket.next()["type"] for socket in sockets} == {"update"}
    with party.stream("Bo") as tenth, Socket(party) as eleventh:
        next(tenth)
        eleventh.send({"token": party.tokens["Bo"]})
        assert eleventh.ending() == ["too_many_streams", 1013]
        assert code(party.stream("Bo").response) == (429, "too_many_streams")
    for socket in sockets:
        socket.connection.close()
