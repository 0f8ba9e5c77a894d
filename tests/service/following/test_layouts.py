"""The layout over HTTP, and with each update for a reader that asks."""

import pytest

from tests.support.api import code, ok
from tests.support.engine.story import STUD
from tests.support.sockets import Socket


def layout(party, who=None, query=""):
    return ok(party.send(who, "GET", f"/layout{query}"))


def cards(layout):
    return {card for area in layout["areas"] for card in area["cards"]}


def update_at(reader, version):
    updates = iter(lambda: reader.next_of("update")["update"], None) if isinstance(reader, Socket) else reader
    return next(it for it in updates if it["table"]["version"] == version)


def test_a_seat_gets_its_own_cards_and_nobody_elses(api):
    party = api.table(game=STUD).start()
    public = layout(party)
    assert layout(party, "Host") == public
    assert cards(layout(party, "Bo")) - cards(public) == set(party.view("Bo")["you"]["cards"]) != set()
    assert layout(party, "Host", "?seat=1") == layout(party, "Bo")
    assert code(party.send("Ann", "GET", "/layout?seat=1")) == (403, "forbidden")
    assert code(party.send("Host", "GET", "/layout?seat=9")) == (404, "seat_not_found")


@pytest.mark.parametrize("tail", ["/layout", "/help"])
def test_a_wrong_token_or_table_is_refused(api, tail):
    party = api.table()
    assert code(api.get(party.path + tail, token=api.table().tokens["Ann"])) == (401, "unauthorized")
    party.send("Host", "DELETE")
    assert code(api.get(party.path + tail)) == (404, "table_not_found")


def test_help_is_by_the_tables_own_rules(api):
    lines = ok(api.table(ace="high").send(None, "GET", "/help"))["lines"]
    assert lines[1].startswith("Aces are high.")


def test_only_the_readers_that_ask_get_it_and_each_gets_its_own(api, other_api):
    party = api.table(game=STUD)
    there = party.via(other_api)
    with (
        party.stream(layout="true") as watcher,
        party.stream("Ann", layout="true") as ann,
        there.stream("Host", seat=2, layout="true") as cy,
        Socket(party, "Bo", layout=True) as bo,
        party.stream("Host", layout="true") as host,
        party.stream("Ann") as plain,
        Socket(party, "Bo") as plain_socket,
    ):
        version = party.start().view()["version"]
        for reader, who in ((watcher, None), (ann, "Ann"), (cy, "Cy"), (bo, "Bo"), (host, "Host")):
            assert update_at(reader, version)["layout"] == layout(party, who)
        for reader in (plain, plain_socket):
            assert "layout" not in update_at(reader, version)
    assert party.poll("Bo", layout="true")["layout"] == layout(party, "Bo")
    assert "layout" not in party.poll("Bo", layout="false")
    assert "layout" not in party.act("Host", "abandon")
