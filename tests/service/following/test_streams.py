from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support.api import code, ok
from tests.support.engine.story import STUD
from tests.support.servers import eventually

pytestmark = pytest.mark.any_redis


def test_each_stream_gets_its_own_view_whichever_server_took_the_move(api, other_api):
    party = api.table()
    there = party.via(other_api)
    with there.stream("Ann") as ann, there.stream("Host", seat=1) as bo, party.stream() as spectator:
        assert [next(stream)["events"] for stream in (ann, bo, spectator)] == [[], [], []]
        started = party.act("Host", "start", stack=[["7H"]])
        for stream, who in ((ann, "Ann"), (bo, "Bo"), (spectator, None)):
            update = next(stream)
            assert (update["events"], update["table"]) == (started["events"], party.view(who))
        assert party.view("Ann")["you"]["cards"] == ["7H"]
    assert spectator.response.headers["Content-Type"].startswith("text/event-stream")


def test_a_stream_cut_again_and_again_resumes_with_no_gap_and_no_repeat(both_apis):
    party, rng = both_apis.table("Ann Bo Cy Di").start(), Random(1)
    heard, last_id, over = [], "0", False
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(party.play_out, Random(2))
        while not over:
            with party.stream("Bo", after=1, headers={"Last-Event-ID": last_id}) as stream:
                for _, update in zip(range(rng.randint(1, 15)), stream, strict=False):
                    heard += update["events"]
                    last_id = str(update["next_after"])
                    if over := heard[-1]["type"] == "round_ended":
                        break
        playing.result()
    assert heard == party.log()


def test_a_long_backlog_is_streamed_in_pages(api):
    party = api.table("A* B* C*", row="empty").start()
    version = eventually(lambda: (table := party.view())["status"] == "finished" and table["version"])
    with party.stream(after=0) as stream:
        first = next(stream)
        assert (len(first["events"]), first["has_more"]) == (200, True)
        assert first["events"] + stream.until(version) == party.log()


def test_a_stream_beyond_the_log_is_reset_and_goes_on(api):
    party = api.table()
    with party.stream(after=99) as stream:
        assert (next(stream)["reset"], party.patch(settings={"locked": True})["next_after"]) == (True, 5)
        assert [event["seq"] for event in next(stream)["events"]] == [5]
    with party.stream(headers={"Last-Event-ID": "soon"}) as stream:
        assert code(stream.response) == (422, "invalid_request")


@pytest.mark.parametrize(
    ("method", "tail", "hosts_look_survives"),
    [("DELETE", "/seats/1", False), ("POST", "/seats/1/token", True), ("DELETE", "", False)],
    ids=["kicked", "token replaced", "table deleted"],
)
def test_a_stream_ends_with_its_token(api, other_api, method, tail, hosts_look_survives):
    party = api.table(game=STUD).start()
    with party.via(other_api).stream("Bo") as bo, party.stream("Host", seat=1) as host:
        assert next(bo) == next(host)
        assert party.send("Host", method, tail).is_success
        assert list(bo) == []
        assert bool(next(host, None)) == hosts_look_survives


def test_a_players_text_cannot_break_a_stream_into_lines(api):
    party, cut = api.table(), "a\x85b\nc\u2028data: {}\u2029id: 9"
    with party.stream() as stream:
        next(stream)
        party.start(cut=cut)
        events = stream.until(party.view()["version"])
    assert events[0]["round_started"]["cut"] == cut


def test_a_long_poll_returns_with_the_next_change_on_any_server(api, other_api):
    party = api.table()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(party.via(other_api).poll, "Ann", after=4, wait=30)
        assert party.poll(wait=0.3)["events"] == []
        assert not waiting.done()
        started = party.act("Host", "start", stack=[["7H"]])
    assert waiting.result()["events"] == started["events"]
    assert waiting.result()["table"]["you"]["cards"] == ["7H"]


def test_a_long_poll_is_refused_when_its_token_dies(api):
    party = api.table()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(party.send, "Bo", "GET", "/events", params={"after": 4, "wait": 30})
        party.poll(wait=0.3)
        ok(party.send("Host", "DELETE", "/seats/1"))
    assert code(waiting.result()) == (401, "unauthorized")
