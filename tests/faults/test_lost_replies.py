"""The commit lands, and the news of it does not. One server reaches Redis through a proxy."""

import uuid

import httpx
import pytest

from tests.support.api import code, ok
from tests.support.engine.story import DEALER
from tests.support.faults.audit import audit
from tests.support.faults.crowd import Crowd
from tests.support.faults.harm import COMMIT
from tests.support.faults.near_and_far import near_and_far

NEW_TABLE = {"game": DEALER, "players": [{"name": "Ann"}, {"name": "Bo"}]}
UNAVAILABLE = (503, "store_unavailable")


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with near_and_far(tmp_path_factory.mktemp) as servers:
        yield servers
    assert '"level":"error"' not in servers.logs()


@pytest.fixture
def party(rig):
    """Its guesser is wrong about a 2, and could go on to say so again."""
    rig.store.flushall()
    return rig.far.table().start("6H", dealer=0)


def tables(rig):
    return len(rig.store.keys("croupier:*:table:*"))


def overtake(rig, party):
    """A later commit, after which the revision no longer shows that the lost one landed."""
    return lambda: party.via(rig.near).patch(settings={"unit": "sips"})


@pytest.mark.parametrize("key", ["a key", None])
@pytest.mark.parametrize("overtaken", [False, True])
def test_a_move_whose_reply_from_redis_is_cut_succeeds_once(rig, party, key, overtaken):
    lost = rig.back.lose_reply(COMMIT, **({"meanwhile": overtake(rig, party)} if overtaken else {}))
    events = party.act("Bo", "guess", key, guess="2")["events"]
    assert lost.is_set()
    assert events == [event for event in party.log() if event["type"] == "guessed"]
    assert (len(events), party.count("settings_changed")) == (1, overtaken)


def test_a_move_whose_reply_from_redis_never_comes_is_a_503_and_its_retry_a_replay(rig, party):
    rig.back.lose_reply(COMMIT, cut=False)
    assert code(party.attempt("Bo", "guess", "a key", guess="2")) == UNAVAILABLE
    log = party.via(rig.near).log()
    assert party.act("Bo", "guess", "a key", guess="2")["events"] == log[-1:]
    assert party.count("guessed") == 1


def test_a_keyless_move_whose_reply_from_redis_never_comes_is_a_503_and_happens_once(rig, party):
    rig.back.lose_reply(COMMIT, cut=False)
    assert code(party.attempt("Bo", "guess", guess="2")) == UNAVAILABLE
    assert party.count("guessed") == 1


@pytest.mark.parametrize("key", [str(uuid.UUID(int=1)), None])
def test_a_create_whose_reply_from_redis_is_cut_makes_one_table(rig, party, key):
    lost = rig.back.lose_reply(COMMIT)
    created = ok(rig.far.post("/v1/tables", NEW_TABLE, key=key))
    assert (lost.is_set(), tables(rig)) == (True, 2)
    ok(rig.far.post(f"/v1/tables/{created['table']['id']}/start", token=created["host_token"]))


def test_a_create_whose_reply_from_redis_never_comes_gives_its_table_to_the_retry(rig, party):
    key = str(uuid.uuid4())
    rig.back.lose_reply(COMMIT, cut=False)
    assert code(rig.far.post("/v1/tables", NEW_TABLE, key=key)) == UNAVAILABLE
    assert tables(rig) == 2
    created = ok(rig.far.post("/v1/tables", NEW_TABLE, key=key))
    assert tables(rig) == 2
    ok(rig.far.post(f"/v1/tables/{created['table']['id']}/start", token=created["host_token"]))


def test_a_join_whose_reply_from_redis_is_cut_gives_one_seat_and_its_token(rig, party):
    lost = rig.back.lose_reply(COMMIT, meanwhile=overtake(rig, party))
    party.join("Di")
    assert lost.is_set()
    assert (party.view("Di")["you"]["seat"], party.count("seat_added")) == (3, 4)


@pytest.mark.parametrize("overtaken", [False, True])
def test_a_leave_whose_reply_from_redis_is_cut_succeeds_though_it_killed_its_token(rig, party, overtaken):
    lost = rig.back.lose_reply(COMMIT, **({"meanwhile": overtake(rig, party)} if overtaken else {}))
    left = ok(party.send("Cy", "DELETE", "/seats/2"))
    assert lost.is_set()
    assert (left["events"][0]["type"], left["table"]["you"]["role"]) == ("seat_left", "spectator")
    assert party.count("seat_left") == 1


def test_a_leave_whose_reply_from_redis_never_comes_is_a_503_and_its_retry_a_401(rig, party):
    rig.back.lose_reply(COMMIT, cut=False)
    assert code(party.send("Cy", "DELETE", "/seats/2")) == UNAVAILABLE
    assert code(party.send("Cy", "DELETE", "/seats/2")) == (401, "unauthorized")
    assert party.count("seat_left") == 1


def test_a_move_whose_reply_never_reaches_the_client_is_replayed_by_another_server(rig, party):
    rig.front.lose_reply(b"/guess ")
    with pytest.raises(httpx.TransportError):
        party.via(rig.lossy).attempt("Bo", "guess", "a key", guess="2")
    log = party.log()
    assert party.act("Bo", "guess", "a key", guess="2")["events"] == log[-1:]
    assert party.count("guessed") == 1


def test_no_move_is_lost_or_repeated_when_replies_are_dropped_on_both_sides(rig, party):
    rig.store.flushall()
    with Crowd(rig.far.url, rig.lossy.url, events=60) as crowd:
        for marker in (b"POST /v1/tables ", b"/seats ", *[b"POST /v1/tables/"] * 20):
            assert rig.front.lose_reply(marker).wait(60)
            assert rig.back.lose_reply(COMMIT).wait(60)
    assert crowd.counts["retries of a move already made"]
    assert crowd.counts["moves acknowledged by socket"]
    audit(crowd, rig.store)
