"""A bug in the server costs only the request that meets it."""

import pytest

from tests.support.api import Api, code
from tests.support.servers import ForkedServer


def plant_bugs():
    from croupier.errors import RefusedMove
    from croupier.monitoring import logs
    from croupier_engine.table import changes

    act, write = changes.act, logs.write

    def faulty_act(now, table, caller, move, seed):
        assert move.action != "abandon"
        return act(now, table, caller, move, seed)

    def faulty_write(level, message, details=({},)):
        assert all(it.get("request_id") != "unloggable" for it in details)
        write(level, message, details)

    changes.act, logs.write, RefusedMove.actions = faulty_act, faulty_write, None


@pytest.fixture(scope="module")
def buggy(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("buggy"), prepare=plant_bugs) as server:
        yield server


@pytest.mark.parametrize("action", ["abandon", "deal"], ids=["in a move", "in the wording of a refusal"])
def test_a_bug_is_a_problem_that_is_logged_and_counted(buggy, action):
    party = Api(buggy.url).table().start()
    reply = party.api.http.post(
        f"{buggy.url}{party.path}/{action}", headers={"Authorization": f"Bearer {party.tokens['Host']}"}
    )
    assert code(reply) == (500, "internal_error")
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert reply.headers["X-Request-ID"] in reply.json()["detail"]
    assert buggy.log.count(reply.headers["X-Request-ID"]) == 2  # its cause, and its request
    operation = {"abandon": "abandonRound"}.get(action, action)
    assert f'total{{operation="{operation}",status="500"}} 1.0' in party.api.get("/metrics").text


def test_a_stream_goes_on_when_the_batch_that_logs_it_fails(buggy):
    party = Api(buggy.url).table()
    with party.stream(headers={"X-Request-ID": "unloggable"}) as stream:
        assert stream.until(party.act("Host", "start")["next_after"])
    assert "faulty_write" in buggy.log
