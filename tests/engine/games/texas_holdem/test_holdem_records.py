"""Real hands of hold'em replay to the stacks that were recorded, and export as they were recorded."""

import tomllib

import pytest

from croupier_engine.games.texas_holdem.phh import phh
from croupier_engine.table.rounds import runner
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.recorded import (
    ABSENT,
    MOVES,
    holdem_deck,
    holdem_file,
    holdem_hands,
    holdem_table,
    moves_of,
)
from tests.support.engine.story import Story


def replayed(hand):
    names, options = holdem_table(hand)
    story = Story(" ".join(names), HOLDEM, **options).start(holdem_deck(hand), dealer=names[-1])
    for player, verb, *amount in moves_of(hand):
        (action,) = {offer.action for offer in runner.offers(story.table)} & MOVES[verb]
        story.play(" ".join([player, f"{action}s", *amount]))
    return story


def in_whole_chips(stacks):
    """Some records split an odd chip in halves. It belongs to the winner nearer the dealer's left."""
    halves = [place for place, stack in enumerate(stacks) if stack % 1]
    return [int(stack) + (place in halves[: len(halves) // 2]) for place, stack in enumerate(stacks)]


@pytest.mark.parametrize(
    "source",
    [it if holdem_file(it).exists() else pytest.param(it, marks=ABSENT) for it in ("wsop", "pluribus")],
)
def test_every_recorded_hand_ends_with_its_stacks_and_exports_its_moves(source):
    for number, hand in enumerate(holdem_hands(source), start=1):
        story = replayed(hand)
        assert story.chips == in_whole_chips(hand["finishing_stacks"]), f"hand {number}"
        exported = tomllib.loads(phh(story.table.round.rules, story.table.round.state))
        assert moves_of(exported) == moves_of(hand), f"hand {number}"
        assert all(exported[field] == hand[field] for field in hand.keys() - {"actions", "finishing_stacks"})
