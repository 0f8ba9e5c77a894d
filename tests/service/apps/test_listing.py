"""Finding an app's tables."""

import pytest

from tests.support.api import code, ok
from tests.support.apps import unique
from tests.support.engine.story import DEALER, STUD

pytestmark = pytest.mark.any_redis


def seat(party, person):
    return ok(party.send("Host", "POST", "/seats", {"name": "Cy", "external_id": person}))["seat"]


def test_an_entry_is_the_table_in_short(alpha):
    name = unique()
    table = alpha.table(external_id=name, metadata="notes").start().view("Host")
    (entry,) = alpha.page(external_id=name)["tables"]
    assert entry == alpha.page(limit=1)["tables"][0]
    assert (entry.pop("players"), entry.pop("created_at") < "9") == (2, True)
    assert entry == {field: table[field] for field in entry}
    assert {"join_code", "metadata", "status", "version"} <= entry.keys()


def test_pages_are_newest_first_and_neither_skip_nor_repeat_while_tables_come_and_go(alpha):
    name = unique()
    parties = [alpha.table("", external_id=name) for _ in range(6)][::-1]
    first = alpha.page(external_id=name, limit=2)
    assert [entry["id"] for entry in first["tables"]] == [party.id for party in parties[:2]]
    alpha.table("", external_id=name)
    parties[1].send("Host", "DELETE")
    assert alpha.ids(external_id=name, limit=2, cursor=first["next_cursor"]) == [it.id for it in parties[2:]]
    assert "next_cursor" not in alpha.page(external_id=name, limit=6)


def test_filters_combine(alpha):
    person, name = unique(), unique()
    waiting, playing, poker = alpha.table(external_id=name), alpha.table(), alpha.table(game=STUD)
    for party in (waiting, playing, poker):
        seat(party, person)
    playing.start()
    matched = alpha.seat(name, person, name="Cy")["table"]["id"]
    assert alpha.ids(player=person) == [matched, poker.id, playing.id, waiting.id]
    assert alpha.ids(player=person, game=DEALER, status="waiting", limit=1) == [matched, waiting.id]
    assert alpha.ids(player=person, status="playing") == [playing.id]
    assert alpha.ids(player=person, external_id=name) == [waiting.id]
    assert alpha.ids(player=person, pool=name) == alpha.ids(pool=name) == [matched]
    assert alpha.ids(external_id=name, game=STUD) == []
    assert [
        alpha.page(limit=1, **it)["tables"][0]["id"] for it in ({"game": STUD}, {"status": "playing"})
    ] == [
        poker.id,
        playing.id,
    ]


def test_a_listing_follows_every_change(alpha):
    person, old, new = unique(), unique(), unique()
    party = alpha.table(external_id=old)
    number = seat(party, person)
    party.start().act("Host", "abandon")
    party.patch(external_id=new, game=STUD)
    assert (alpha.ids(external_id=old), alpha.ids(external_id=new)) == ([], [party.id])
    assert alpha.page(game=STUD, limit=1)["tables"][0]["id"] == party.id
    assert alpha.page(status=party.view()["status"], limit=1)["tables"][0]["id"] == party.id
    party.send("Host", "DELETE", f"/seats/{number}")
    assert alpha.ids(player=person) == []
    party.send("Host", "DELETE")
    assert alpha.ids(external_id=new) == []


@pytest.mark.parametrize("query", [{"cursor": "x"}, {"limit": 201}, {"status": "over"}, {"game": "snap"}])
def test_a_bad_query_is_refused(alpha, query):
    assert code(alpha.send("GET", "/v1/tables", params=query)) == (422, "invalid_request")


@pytest.mark.parametrize("name", ["player", "external_id", "pool"])
def test_an_empty_filter_does_not_list_everybodys_tables(alpha, name):
    assert code(alpha.send("GET", "/v1/tables", params={name: ""})) == (422, "invalid_request")
