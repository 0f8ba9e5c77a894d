"""Hands of a real tournament, in the PHH format, replayed to the stacks that were recorded."""

import tomllib
from collections import defaultdict

import pytest

from tests.support.engine.holdem import HOLDEM
from tests.support.engine.poker import in_dealing_order
from tests.support.engine.recorded import (
    ABSENT,
    DATA,
    MOVES,
    holdem_deck,
    holdem_hands,
    holdem_table,
    moves_of,
    read_cards,
    steps_of,
)
from tests.support.engine.story import STUD

pytestmark = pytest.mark.any_redis

FOLDER = DATA / "wsop-stud"


def deck_of(steps):
    """Each street goes out one card at a time, from the first seat."""
    hands = defaultdict(list)
    for _, _, player, cards in (step for step in steps if step[:2] == ["d", "dh"]):
        hands[int(player[1:])] += read_cards(cards)
    deck = in_dealing_order(cards for _, cards in sorted(hands.items()))
    spare = (rank + suit for rank in "23456789JQKA" for suit in "CDHS" if rank + suit not in deck)
    return " ".join(next(spare) if "?" in card else card for card in deck)


def after_the_bring_in(party, moves):
    poster = next(
        event["wagered"]["seat"]
        for event in party.log()
        if event.get("wagered", {}).get("kind") == "bring_in"
    )
    assert moves[0][0] == f"p{poster + 1}"
    # Our bring-in is automatic, so only a poster who posted it can be followed.
    assert moves[0][1] == "pb"
    return moves[1:]


def replay(party, moves):
    table = party.view("Host")
    for player, verb, *amount in moves:
        assert table["waiting_for"] == [party.seats[player]]
        offered = {action["action"] for action in table["actions"]}
        (action,) = offered & MOVES[verb]
        party.act(player, action, **({"amount": int(amount[0])} if amount else {}))
        table = party.view("Host")
    return table


@pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*.phh")) or [pytest.param(FOLDER, marks=ABSENT)], ids=lambda path: path.stem
)
def test_a_recorded_hand_ends_with_its_recorded_stacks(api, path):
    hand = tomllib.loads(path.read_text(encoding="utf-8"))
    steps = steps_of(hand)
    count = len(hand["starting_stacks"])
    party = api.table(
        " ".join(f"p{number}" for number in range(1, count + 1)),
        STUD,
        chips=hand["starting_stacks"],
        settings={"auto_deal": True},
        ante=max(hand["antes"]),
        table_cards=False,
        max_raises=4,
        heads_up=True,
        **{option: hand[option] for option in ("bring_in", "small_bet", "big_bet")},
    )
    party.start(deck_of(steps), dealer=count - 1)
    table = replay(party, after_the_bring_in(party, moves_of(hand)))
    assert table["status"] == "finished"
    assert [seat["chips"] for seat in table["seats"]] == hand["finishing_stacks"]


@pytest.mark.parametrize("hand", holdem_hands("wsop") or [pytest.param(None, marks=ABSENT)])
def test_a_recorded_hand_of_holdem_ends_with_its_recorded_stacks(api, hand):
    names, options = holdem_table(hand)
    party = api.table(" ".join(names), HOLDEM, **options).start(holdem_deck(hand), dealer=len(names) - 1)
    table = replay(party, moves_of(hand))
    assert table["status"] == "finished"
    assert [seat["chips"] for seat in table["seats"]] == hand["finishing_stacks"]
