"""PokerKit referees plain stud and hold'em beside us: the same turns, moves, bounds and final stacks.

Where its rules differ from ours, the difference is recognised and counted, and the hand goes on with a
move that both allow, or stops if a short big blind leaves none.
test_stud_betting.py and test_stud_pots.py have our side of each.
"""

from collections import Counter

import pytest
from pokerkit import Opening, Street

from tests.support.engine.holdem import HOLDEM
from tests.support.engine.side_by_side import SideBySide, pokerkit_table
from tests.support.engine.story import STUD

pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")


def stud(rng, betting):
    small, fixed = rng.choice([1, 2, 5, 10]), betting == "fixed_limit"
    rules = {
        "betting": betting,
        "ante": rng.choice([1, 1, 2, 5]),
        "small_bet": small,
        "big_bet": small * rng.choice([1, 2, 3]),
        "max_raises": rng.randint(0, 4),
        "table_cards": False,
        "heads_up": True,
    }
    stacks = [rng.randint(1, small * rng.choice([3, 10, 30, 100])) for _ in range(rng.randint(2, 7))]
    cap = rules["max_raises"] + 1 if fixed else None  # it counts the opening bet
    streets = [
        Street(
            False, facings, 0, False, Opening.HIGH_HAND, rules["big_bet"] if fixed and n >= 2 else small, cap
        )
        for n, facings in enumerate([(False, False, True), (True,), (True,), (True,), (False,)])
    ]
    return rules, stacks, pokerkit_table(rules, stacks, streets, rules["ante"])


def holdem(rng, betting):
    """PokerKit goes wrong with equal blinds heads up, and with a short ante beside a big blind's."""
    count, big, fixed = rng.choice([2, *range(2, 11)]), rng.choice([2, 5, 10]), betting == "fixed_limit"
    small = rng.randint(1, big - (count == 2))
    ante, table_ante = rng.choice([(0, 0), (1, 0), (3, 0), (0, big), (1, big)])
    rules = {
        "betting": betting,
        "small_blind": small,
        "big_blind": big,
        "ante": ante,
        "big_blind_ante": table_ante,
        "max_raises": rng.randint(0, 4),
    }
    stacks = [rng.randint(1, big * rng.choice([3, 10, 30, 100])) for _ in range(count)]
    streets = [
        Street(
            bool(board),
            () if board else (False, False),
            board,
            False,
            Opening.POSITION,
            2 * big if fixed and board == 1 else big,
            rules["max_raises"] + bool(board) if fixed else None,  # it counts a bet, but not a blind
        )
        for board in (0, 3, 1, 1)
    ]
    antes = [ante, ante + table_ante, *[ante] * (count - 2)]
    return rules, stacks, pokerkit_table(rules, stacks, streets, antes, (small, big), not table_ante)


@pytest.mark.parametrize(
    ("game", "seated", "hands"),
    [
        (STUD, stud, 200),
        (HOLDEM, holdem, 90),
        pytest.param(STUD, stud, 5_000, marks=pytest.mark.long),
        pytest.param(HOLDEM, holdem, 5_000, marks=pytest.mark.long),
    ],
)
def test_pokerkit_agrees_with_us(game, seated, hands):
    tally = Counter()
    for seed in range(hands):
        try:
            tally += SideBySide(game, seated, seed).play()
        except AssertionError as error:
            error.add_note(f"in the hand with seed {seed}")
            raise
    print(*(f"\n{count:7,} {what}" for what, count in sorted(tally.items())))
    assert min(tally["showdowns"], tally["with side pots"]) > hands / 3
    assert tally["heads up"] > hands / 10
    assert tally["with split pots"] > hands / 50
    assert tally["stopped: lower price for a short big blind"] < hands / 5
    assert sum(count for what, count in tally.items() if what.startswith("steered")) < tally["turns"] / 30
