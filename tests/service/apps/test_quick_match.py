"""Seating strangers together, on two servers."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import code, ok
from tests.support.apps import unique
from tests.support.engine.holdem import HOLDEM
from tests.support.servers import eventually

pytestmark = pytest.mark.any_redis


@pytest.fixture
def pool():
    return unique()


def at_once(call, arguments):
    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(call, arguments))


def path_of(seated):
    return f"/v1/tables/{seated['table']['id']}"


def test_a_match_replies_as_a_join_does(api, alpha, pool):
    ann, bo = alpha.seat(pool, "Ann"), alpha.seat(pool, "Bo")
    assert (path_of(ann), ann["seat"], bo["seat"]) == (path_of(bo), 0, 1)
    assert ok(api.get(path_of(bo), token=bo["token"])) == bo["table"]
    assert ok(api.get(path_of(ann), token=ann["token"]))["you"]["seat"] == 0
    assert not any(seat["hosted"] for seat in bo["table"]["seats"])


def test_fifty_calls_at_once_make_exactly_ten_tables_of_five(alpha, pool):
    def call(person):
        key = unique()
        while (reply := alpha.match(pool, person, key, max_seats=5)).status_code == 503:
            pass  # its turn did not come within five seconds, as on a busy machine
        return ok(reply)

    seated = at_once(call, [f"P{number}" for number in range(50)])
    assert list(Counter(map(path_of, seated)).values()) == [5] * 10
    assert [entry["players"] for entry in alpha.page(pool=pool)["tables"]] == [5] * 10


def test_the_oldest_table_with_room_that_is_not_locked_comes_first(alpha, pool):
    old, _, new, _, newest = (path_of(alpha.seat(pool, person, max_seats=2)) for person in "ABCDE")
    for path in (new, old):
        ok(alpha.send("DELETE", f"{path}/seats/0"))
    ok(alpha.send("PATCH", old, {"settings": {"locked": True}}))
    assert path_of(alpha.seat(pool, "F")) == new
    ok(alpha.send("PATCH", old, {"settings": {"locked": False}}))
    assert [path_of(alpha.seat(pool, person)) for person in "AG"] == [old, newest]


def test_retries_at_once_or_later_take_one_seat(alpha, pool):
    for person in ("Ann", "Bo"):  # one opens the table, and one joins it
        key = unique()
        replies = at_once(lambda key, person=person: alpha.seat(pool, person, key), [key] * 6)
        assert len({(path_of(reply), reply["seat"], reply["token"]) for reply in replies}) == 1
    assert code(alpha.match(pool, "Cy", key)) == (422, "idempotency_key_reused")
    ok(alpha.send("DELETE", f"{path_of(replies[0])}/seats/1"))
    assert alpha.seat(pool, "Bo", key)["table"]["you"]["role"] == "spectator"
    assert [entry["players"] for entry in alpha.page(pool=pool)["tables"]] == [1]


def test_someone_who_sits_in_the_pool_is_told_where(alpha, pool):
    replies = at_once(lambda _: alpha.match(pool, "Ann", max_seats=2), range(6))
    (table_id,) = alpha.ids(pool=pool)
    assert Counter(map(code, replies)) == {(201, None): 1, (409, "already_seated"): 5}
    for person in ("Bo", "Cy"):
        alpha.seat(pool, person)
    assert alpha.match(pool, "Ann").json()["table_id"] == table_id
    assert alpha.match(unique(), "Ann").status_code == 201
    alpha.send("DELETE", f"/v1/tables/{table_id}")
    assert alpha.match(pool, "Ann").status_code == 201


def test_someone_banned_from_a_table_is_seated_at_another(alpha, pool):
    first = path_of(alpha.seat(pool, "Ann"))
    ok(alpha.send("DELETE", f"{first}/seats/0", params={"ban": "true"}))
    assert path_of(alpha.seat(pool, "Ann")) != first
    assert path_of(alpha.seat(pool, "Bo")) == first


def test_a_table_that_could_not_seat_its_first_player_is_not_opened(alpha, pool):
    assert code(alpha.match(pool, "Ann", locked=True)) == (409, "table_locked")
    assert code(alpha.match(pool, "Ann", max_seats=0)) == (422, "invalid_request")
    assert alpha.ids(pool=pool) == []


def test_one_stranger_is_soon_playing_with_no_host(api, beta, pool):
    seated = beta.seat(pool, "Ann", auto_start_seconds=1, fill_with_bots=True, app_only=True)
    eventually(lambda: ok(api.get(path_of(seated)))["status"] == "playing")
    ann, *others = ok(api.get(path_of(seated)))["seats"]
    assert (ann["bot"], {seat["bot"] for seat in others}) == (False, {True})
    assert path_of(beta.seat(pool, "Bo")) == path_of(seated)
    beta.send("DELETE", path_of(seated))


def match(app, pool, person, **table):
    body = {"pool": pool, "name": person, "external_id": person, "table": {"game": HOLDEM, **table}}
    return ok(app.send("POST", "/v1/match", body))


def test_with_nothing_but_a_game_a_matched_table_looks_after_itself(api, alpha, pool):
    seated = [match(alpha, pool, f"P{number}") for number in range(12)]
    assert list(Counter(map(path_of, seated)).values()) == [10, 2]
    table, path = seated[0]["table"], path_of(seated[0])
    assert (
        table["settings"].items() >= {"turn_seconds": 30, "free_idle_seats": True, "keep_seats": True}.items()
    )
    assert code(api.post("/v1/join", {"code": table["join_code"], "name": "Mal"})) == (403, "forbidden")
    eventually(lambda: ok(api.get(path))["status"] == "playing", 30)


def test_the_request_can_set_each_of_those_or_turn_it_off(alpha, pool):
    chosen = {"max_seats": 12, "auto_start_seconds": 99, "keep_seats": False, "app_only": False}
    chosen |= {"free_idle_seats": False, "idle_turns": 7}
    settings = match(alpha, pool, "Ann", settings=chosen | {"turn_seconds": None})["table"]["settings"]
    assert settings.items() >= chosen.items()
    assert "turn_seconds" not in settings


def test_someone_who_walks_away_loses_the_seat_and_comes_back_to_their_score(api, alpha, pool):
    quick = {"turn_seconds": 1, "auto_start_seconds": 0}
    path = path_of(match(alpha, pool, "Ann", settings=quick, players=[{"name": "Robo", "bot": True}]))
    ann = eventually(lambda: (seat := ok(api.get(path))["seats"][1])["status"] == "left" and seat, 60)
    eventually(lambda: ok(api.get(path))["status"] == "finished")
    chips = ok(api.get(path))["seats"][1]["chips"]
    back = match(alpha, pool, "Ann")
    assert (path_of(back), back["seat"], back["table"]["seats"][1]["chips"]) == (path, ann["seat"], chips)
    alpha.send("DELETE", path)
