import pytest

from tests.support.api import code
from tests.support.servers import eventually

pytestmark = pytest.mark.any_redis


def seqs(update):
    return [event["seq"] for event in update["events"]]


def test_the_log_is_read_in_pages_beside_the_current_table(api):
    party = api.table()
    first, second = party.poll(after=0, limit=3), party.poll(after=3, limit=3)
    assert (seqs(first), first["next_after"], first["has_more"]) == ([1, 2, 3], 3, True)
    assert (seqs(second), second["next_after"], second["has_more"]) == ([4], 4, False)
    assert first["table"] == second["table"] == party.view()


def test_without_after_no_past_event_is_sent(api):
    update = api.table().poll()
    assert (update["events"], update["next_after"], update["reset"]) == ([], 4, False)


def test_a_reader_beyond_the_log_is_told_to_redraw_at_once(api):
    update = api.table().poll(after=5, wait=30)
    assert (update["events"], update["next_after"], update["reset"]) == ([], 4, True)


def test_the_log_is_the_same_for_everyone(api):
    party = api.table().start()
    assert party.poll("Ann", after=0)["events"] == party.poll("Host", after=0)["events"] == party.log()


@pytest.mark.parametrize(
    "query", ["after=-1", "after=x", "limit=0", "limit=1001", "wait=31", "wait=nan", "after=1&after=2"]
)
def test_a_query_out_of_range_is_refused_by_name(api, query):
    refusal = api.get(f"{api.table().path}/events?{query}")
    assert code(refusal) == (422, "invalid_request")
    assert refusal.json()["errors"][0]["field"] == query.partition("=")[0]


def test_the_latest_ten_thousand_events_are_kept(api):
    party = api.table("A* B* C*")
    first = party.act("Host", "start", key="first")
    while (
        version := eventually(lambda: (t := party.view())["status"] == "finished" and t["version"])
    ) < 10_400:
        party.start()

    update = party.poll(after=0)
    assert (update["reset"], update["has_more"]) == (True, True)
    assert seqs(update) == list(range(version - 9999, version - 9799))
    assert not party.poll(after=version - 10_000)["reset"]
    replayed = party.act("Host", "start", key="first")
    assert (replayed["events"], replayed["table"]["version"]) == ([], version)
    assert first["events"]
