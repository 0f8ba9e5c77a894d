"""Sockets on a server with settings of its own."""

import json
import time

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.api import Api, Party, code, ok
from tests.support.engine.story import DEALER
from tests.support.faults.harm import COMMIT
from tests.support.faults.proxy import Proxy
from tests.support.metrics import metric
from tests.support.servers import ForkedServer, RedisServer, eventually
from tests.support.sockets import UPGRADE, RawSocket, Socket, refused

APP_KEY, ALLOWED = "k" * 40, "https://cards.example"
CHANGES = 400


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    settings = {"max_spectator_streams": 1, "cors_origins": ALLOWED, "changes_per_minute": CHANGES}
    with ForkedServer(tmp_path_factory.mktemp("strict"), app_chat_keys=APP_KEY, **settings) as server:
        yield server
    assert '"level":"error"' not in server.log


@pytest.fixture
def party(strict):
    return Api(strict.url).table().start("6H", dealer=0)


def test_an_origin_must_be_allowed_or_the_servers_own_or_absent(strict, party):
    for origin in (ALLOWED, strict.url, None):
        with Socket(party, "Bo", origin=origin) as socket:
            assert socket.next()["type"] == "update"
    for origin in ("https://other.example", "http://127.0.0.1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            Socket(party, origin=origin)
    assert "Origin" in party.send(None, "GET", "/socket", headers=UPGRADE | {"Origin": "null"}).text


def test_a_silent_client_counts_as_a_spectator_until_it_is_closed_after_five_seconds(party):
    began = time.monotonic()
    with Socket(party) as silent:
        silent.send({"type": "ping"})
        silent.next()
        assert code(party.stream().response) == (429, "too_many_streams")
        with Socket(party, "Bo") as player, Socket(party, None) as spectator, Socket(party) as unplaced:
            assert player.next()["type"] == "update"
            assert spectator.ending() == unplaced.ending() == ["too_many_streams", 1013]
        assert silent.ending() == ["request_timeout", 1008]
    assert 5 <= time.monotonic() - began < 3 * 5
    with Socket(party, None) as spectator:
        assert spectator.next()["type"] == "update"


def test_an_apps_key_opens_a_socket_at_its_own_tables_only(strict, party):
    api = Api(strict.url)
    new = {"game": DEALER, "players": [{"name": "Ann"}, {"name": "Bo"}]}
    own = Party(api, ok(api.post("/v1/tables", new, token=APP_KEY)))
    own.tokens["App"] = party.tokens["App"] = APP_KEY
    with Socket(own, "App") as socket, Socket(party, "App") as stranger:
        socket.move("start", "once")
        assert socket.table["you"]["role"] == "host"
        assert own.act("App", "start", "once")["events"] == socket.events
        assert stranger.ending() == ["unauthorized", 1008]


def test_moves_are_logged_counted_and_limited_as_over_http(strict):
    party = Api(strict.url).table()
    with RawSocket(party, "Host") as socket:
        for action in ["start", "abandon"] * (CHANGES // 2):
            socket.send({"id": "", "action": action})
        assert {json.loads(socket.receive())["type"] for _ in range(2 * CHANGES + 1)} == {"update", "reply"}
        assert refused(socket.move("start")) == code(party.attempt("Host", "start")) == (429, "rate_limited")
    lines = [json.loads(line) for line in strict.log.splitlines() if party.id[:8] in line]
    by_socket, by_http = lines[-2:]
    assert by_socket.keys() == by_http.keys()
    assert {name for name in by_http if by_socket[name] != by_http[name]} <= {
        "time",
        "request_id",
        "method",
        "ms",
    }
    assert metric(strict, "croupier_requests_total", operation="startRound", status="429") == 2
    assert party.tokens["Host"] not in strict.log


def test_a_client_that_resets_its_connection_frees_its_place_and_is_no_error(strict, party):
    for _ in range(3):
        with RawSocket(party, None) as socket:
            for _ in range(50):
                socket.send({"id": "", "action": "deal"})
            socket.next()  # and the rest is left unread, so that closing resets
        eventually(lambda: metric(strict, "croupier_streams") == 0)
    assert '"level":"error"' not in strict.log


def test_a_socket_that_stops_reading_holds_nobody_up_and_later_catches_up(strict):
    party = Api(strict.url).table()
    for seat in range(3, 100):  # a long ledger makes each update large
        party.join("🂡" * 40)
        party.send("Host", "DELETE", f"/seats/{seat}")
    with RawSocket(party, "Bo", receive_buffer=4096) as stalled, RawSocket(party, None) as keen:
        stalled.next()
        while not keen.next_of("update")["update"]["table"]["seats"][1]["connected"]:
            pass
        for number in range(250):  # more than a connection's buffers hold
            body = {"settings": {"pause_ms": number + 1}}
            party.api.http.patch(party.api.url + party.path, json=body, headers=bearer(party))
            assert b'"pause_ms":%d' % (number + 1) in keen.receive()
        updates = [stalled.receive()]
        while not (b'"pause_ms":250' in updates[-1] and b'"has_more":false' in updates[-1]):
            updates.append(stalled.receive())
    assert b"".join(updates).count(b'"type":"settings_changed"') == 250
    assert len(updates) < 250, "it was sent a queue of updates, not the log"


def bearer(party):
    return {"Authorization": f"Bearer {party.tokens['Host']}"}


def test_a_draining_worker_answers_the_move_in_hand_and_closes_with_1012(tmp_path):
    with (
        RedisServer(tmp_path / "redis") as store,
        Proxy(store.port) as back,
        ForkedServer(tmp_path, redis_url=f"redis://127.0.0.1:{back.port}") as server,
    ):
        party = Api(server.url).table().start("6H", dealer=0)
        with RawSocket(party, "Bo") as mover, Socket(party, "Cy") as idle, Socket(party) as unopened:
            mover.next()
            idle.next()
            hold = back.hold_request(COMMIT)
            for guess in "23":
                mover.send({"id": guess, "action": "guess", "body": {"guess": guess}})
            assert hold.sprung.wait(15)
            server.process.terminate()
            assert unopened.ending() == [1012]  # the idle one may be reading the log, behind the held commit
            hold.released.set()
            assert mover.answer() == {"type": "reply", "id": "2", "version": mover.table["version"]}
            assert mover.ending() == idle.ending() == [1012]
    assert '"level":"error"' not in server.log
