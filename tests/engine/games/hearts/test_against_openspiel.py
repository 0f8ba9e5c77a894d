"""Legal cards and points, compared at every move with OpenSpiel's Hearts. `./run long` installs it."""

from random import Random

import pytest

from croupier_engine import LocalTable

pytestmark = pytest.mark.long

THEIR_CARDS = [rank + suit for rank in "2 3 4 5 6 7 8 9 10 J Q K A".split() for suit in "CDHS"]
THEIR_PASS_IN_ROUND = (1, 3, 2, 0)  # left, right, across, none
# Ours and theirs, with the number of hands.
RULES = [
    ({}, {}, 5000),
    ({"jack_bonus": True}, {"jd_bonus": True}, 500),
    ({"clean_first_trick": False}, {"no_pts_on_first_trick": False}, 500),
    ({"must_break_hearts": False}, {"must_break_hearts": False}, 500),
]


def play_a_hand(table, game, rng):
    """Returns whether someone shot the moon."""
    table.act("start")
    state = game.new_initial_state()
    state.apply_action(THEIR_PASS_IN_ROUND[(table.view().match.round - 1) % 4])
    for cards in zip(*(table.view(seat).you.cards for seat in range(4)), strict=True):
        for card in cards:
            state.apply_action(THEIR_CARDS.index(card))
    # One player in some hands takes all that they can, so that the moon is shot now and then.
    greedy = rng.randrange(12)
    while not state.is_terminal():
        seat, legal = state.current_player(), [THEIR_CARDS[it] for it in state.legal_actions()]
        (action,) = table.view(seat).actions
        assert sorted(action.inputs[0].choices) == sorted(legal)
        cards = rng.sample(legal, action.inputs[0].min)
        if greedy < 4 and action.action == "play":
            cards = [legal[-1 if seat == greedy else 0]]
        for card in cards:
            state.apply_action(THEIR_CARDS.index(card))
        events = table.act(action.action, seat=seat, cards=cards)
    (ended,) = (event for event in events if hasattr(event.detail, "results"))
    assert [result.points for result in ended.detail.results] == [26 - it for it in state.returns()]
    return "shot the moon" in ended.text


@pytest.mark.parametrize(("ours", "theirs", "hands"), RULES, ids=[str(it[0]) for it in RULES])
def test_random_hands_have_the_same_legal_cards_and_points(ours, theirs, hands):
    import pyspiel

    game, rng, moons = pyspiel.load_game("hearts", theirs), Random(0), 0
    for number in range(hands // 20):
        table = LocalTable("hearts", ["N", "E", "S", "W"], seed=str(number), rules=ours)
        moons += sum(play_a_hand(table, game, rng) for _ in range(20))
    assert moons, "no hand tried the rule for the moon"
