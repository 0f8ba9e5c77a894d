"""Hands of poker that release 1.1 began are paid as it would have paid them, and the evening goes on."""

from random import Random

import pytest

from tests.release.support.releases import HOLDEM, MARKS, V1_1
from tests.support.api import Api, ok
from tests.support.engine.poker import random_deck
from tests.support.engine.story import STUD
from tests.support.servers import Server

pytestmark = MARKS

BLINDS = {"small_blind": 10, "big_blind": 20}
# Each has a game, stacks, rules, and the number of moves that 1.1 makes.
HANDS = {
    "short big blind": (HOLDEM, [100, 3, 100, 100], BLINDS, 0),
    "short big blind, called": (HOLDEM, [100, 15, 100, 100], BLINDS, 1),
    "all in": (HOLDEM, [20, 20, 5], BLINDS, 2),
    "on the river": (HOLDEM, [100, 100], BLINDS, 9),
    "stud, all in": (STUD, [1, 1, 9], {}, 2),
    "stud": (STUD, [50, 50, 50], {"ante": 2}, 6),
}


def go_on(party, moves=100):
    table = party.view("Host")
    for _ in range(moves):
        if table["status"] == "playing":
            table = party.act("Host", table["actions"][0]["action"])["table"]
    return party


def begun(api, name):
    game, chips, rules, moves = HANDS[name]
    party = api.table(" ".join("ABCD"[: len(chips)]), game, chips=chips, **rules)
    return go_on(party.start(" ".join(random_deck(Random(name))), dealer=len(chips) - 1), moves)


def column(party, field):
    return [seat[field] for seat in party.view()["seats"]]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """For each hand: a table left in the middle of it, and a twin that was played out, with its end."""
    folder = tmp_path_factory.mktemp("poker")
    with V1_1.install("server").server(folder) as old:
        api = V1_1.api(old)
        twins = {name: (begun(api, name), go_on(begun(api, name))) for name in HANDS}
        paid = {name: (column(over, "chips"), over.view()["state"]) for name, (_, over) in twins.items()}
    with Server(folder) as today:
        api = Api(today.url)
        yield {name: (*(it.via(api) for it in pair), *paid[name]) for name, pair in twins.items()}


@pytest.mark.parametrize("name", HANDS)
def test_a_hand_ends_with_the_same_stacks_and_its_winnings_are_the_first_nets(stored, name):
    party, _, paid, _ = stored[name]
    before = HANDS[name][1]
    assert party.view()["status"] == "playing"
    assert (column(party, "bought"), set(column(party, "net"))) == (before, {0})
    assert column(go_on(party), "chips") == paid
    assert column(party, "net") == [after - was for after, was in zip(paid, before, strict=True)]


@pytest.mark.parametrize("name", HANDS)
def test_a_finished_hand_looks_the_same_and_the_ledger_starts_from_its_stacks(stored, name):
    _, party, paid, state = stored[name]
    assert (party.view()["state"], column(party, "bought")) == (state, paid)


def test_the_big_blind_goes_on_from_where_it_was(stored):
    party = go_on(stored["short big blind, called"][0])
    ok(party.send("Host", "DELETE", "/seats/0"))
    assert party.start().view()["state"][HOLDEM]["big_blind_seat"] == 2
