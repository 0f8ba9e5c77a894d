"""Hands of a real tournament, in the PHH format, replayed to the stacks that were recorded."""

import tomllib
from collections import defaultdict
from pathlib import Path

import pytest

from tests.support.story import STUD
from tests.support.stud import in_dealing_order

FOLDER = Path(__file__).parents[2] / "../shared/data/wsop-stud"
ABSENT = pytest.mark.skip(reason="the recorded hands are kept outside the repository, and are not here")


def deck_of(steps):
    """Each street goes out one card at a time, from the first seat."""
    hands = defaultdict(list)
    for _, _, player, cards in (step for step in steps if step[:2] == ["d", "dh"]):
        hands[int(player[1:])] += [
            cards[at : at + 2].upper().replace("T", "10") for at in range(0, len(cards), 2)
        ]
    deck = in_dealing_order(cards for _, cards in sorted(hands.items()))
    spare = (rank + suit for rank in "23456789JQKA" for suit in "CDHS" if rank + suit not in deck)
    return " ".join(next(spare) if "?" in card else card for card in deck)


def replay(party, steps):
    table = party.view("Host")
    moves = [step for step in steps if step[0] != "d" and step[1] != "sm"]
    poster = next(
        event["wagered"]["seat"]
        for event in party.log()
        if event.get("wagered", {}).get("kind") == "bring_in"
    )
    assert moves[0][0] == f"p{poster + 1}"
    # Our bring-in is automatic, so only a poster who posted it can be followed.
    assert moves[0][1] == "pb"
    for player, verb, *amount in moves[1:]:
        assert table["waiting_for"] == [party.seats[player]]
        offered = {action["action"] for action in table["actions"]}
        (action,) = offered & {"f": {"fold"}, "cc": {"check", "call"}, "cbr": {"bet", "raise"}}[verb]
        party.act(player, action, **({"amount": int(amount[0])} if amount else {}))
        table = party.view("Host")
    return table


@pytest.mark.parametrize(
    "path", sorted(FOLDER.glob("*.phh")) or [pytest.param(FOLDER, marks=ABSENT)], ids=lambda path: path.stem
)
def test_a_recorded_hand_ends_with_its_recorded_stacks(api, path):
    hand = tomllib.loads(path.read_text(encoding="utf-8"))
    steps = [words for action in hand["actions"] if (words := action.partition("#")[0].split())]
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
    table = replay(party.start(deck_of(steps), dealer=count - 1), steps)
    assert table["status"] == "finished"
    assert [seat["chips"] for seat in table["seats"]] == hand["finishing_stacks"]
