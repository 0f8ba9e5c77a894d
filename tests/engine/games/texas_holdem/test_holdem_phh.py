"""A finished hand of hold'em as a hand history, and PokerKit's reading of it."""

import tomllib
from collections import Counter
from random import Random

import pytest
from pokerkit import CheckingOrCalling, Folding, HandHistory

from croupier_engine.events import CardsMoved
from croupier_engine.games.texas_holdem import phh as export
from croupier_engine.games.texas_holdem.state import MOST_DECISIONS
from croupier_engine.poker.poker_events import ChipsReturned, Wagered
from croupier_engine.refusal import Refusal
from croupier_engine.table.rounds import runner
from tests.support.engine.holdem import HOLDEM, TIED, holdem
from tests.support.engine.poker import random_deck
from tests.support.engine.story import Story

pytestmark = pytest.mark.filterwarnings("ignore:There is no reason for this player to fold")


def exported(story):
    return export.phh(story.table.round.rules, story.table.round.state)


def why_refused(story):
    with pytest.raises(Refusal) as refused:
        exported(story)
    assert refused.value.code == "not_exportable"
    return refused.value.detail


def pokerkit_replays(story):
    """It makes up whatever a history lacks. Only the check of a player with no opponent is excused."""
    text, state, was_unopposed = exported(story), None, False
    at_the_flop = None
    try:
        for state, action in HandHistory.loads(text).state_actions:
            if action and action.startswith("d db") and len(state.board_cards) == 3 and at_the_flop is None:
                at_the_flop = list(state.stacks)
            made_up = None if action or not state.operations else type(state.operations[-1])
            if made_up is Folding or (made_up is CheckingOrCalling and not was_unopposed):
                return False
            was_unopposed = sum(state.statuses[at] for at, chips in enumerate(state.stacks) if chips) == 1
    except ValueError:
        return False
    has_our_wagers = not story.table.round.state.decisions or at_the_flop == stacks_at_the_flop(story)
    return not state.status and state.stacks == story.chips and has_our_wagers


def stacks_at_the_flop(story):
    """Other wagers than ours can end in the same stacks by chance."""
    stacks = [hand.chips for hand in story.table.round.state.hands]
    for event in story.log:
        match event.detail:
            case Wagered(seat=seat, cost=cost):
                stacks[seat] -= cost
            case ChipsReturned(seat=seat, amount=amount):
                stacks[seat] += amount
            case CardsMoved(to_place="board"):
                return stacks
    return None


def test_a_history_has_the_shown_cards_and_no_others():
    table = holdem(big_blind_ante=2).play("Cy raises to 6", "Ann calls", "Bo folds", "Cy deals")
    table.play("Ann checks", "Cy bets 194", "Ann calls").go_on()
    assert tomllib.loads(exported(table)) == {
        "variant": "NT",
        "ante_trimming_status": False,
        "antes": [0, 2, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [200, 200, 200],
        "actions": [
            *("d dh p1 AcAd", "d dh p2 ????", "d dh p3 QcQd", "p3 cbr 6", "p1 cc", "p2 f"),
            *("d db 2h7s9h", "p1 cc", "p3 cbr 194", "p1 cc", "p3 sm QcQd", "p1 sm AcAd"),
            *("d db 4s", "d db 3c"),
        ],
        "finishing_stacks": [404, 196, 0],
    }


def test_a_winner_who_was_not_called_stays_unknown():
    actions = tomllib.loads(exported(holdem("Ann Bo").play("Bo folds")))["actions"]
    assert actions == ["d dh p1 ????", "d dh p2 ????", "p2 f"]


def test_a_mucked_hand_stays_unknown():
    table = holdem("Ann Bo", muck_beaten_hands=True).go_on()
    actions = tomllib.loads(exported(table))["actions"]
    assert (actions[1], actions[-2:]) == ("d dh p2 ????", ["p1 sm AcAd", "p2 sm"])
    assert pokerkit_replays(table)


def test_leaving_in_turn_is_a_fold():
    table = holdem().play("Cy leaves", "Ann folds")
    assert pokerkit_replays(table)
    assert table.chips == [199, 201, 200]


def test_an_odd_chip_goes_to_the_same_player_heads_up():
    table = holdem("Ann Bo", board=TIED, big_blind_ante=1).go_on()
    assert pokerkit_replays(table)
    assert table.chips == [200, 200]


def test_what_cannot_be_written_is_refused_with_the_reason():
    assert "pot-limit" in why_refused(holdem(betting="pot_limit").go_on())
    assert "not played to its end" in why_refused(holdem())
    assert "not played to its end" in why_refused(holdem().play("Host abandons"))
    assert "out of turn" in why_refused(holdem().play("Ann leaves").go_on())
    assert "equal blinds" in why_refused(holdem("Ann Bo", small_blind=2).go_on())
    assert "short ante" in why_refused(holdem(chips=[1, 50, 50], ante=2, big_blind_ante=2).go_on())
    assert "big blind is short" in why_refused(
        holdem(chips=[50, 3, 50], small_blind=10, big_blind=20).go_on()
    )
    assert "dead" in why_refused(holdem("Ann Bo Cy Di").go_on().play("Bo leaves").start().go_on())
    assert "odd chips" in why_refused(holdem(board=TIED, big_blind_ante=2).go_on())


def test_a_fifth_bet_in_fixed_limit_is_refused():
    table = holdem("Ann Bo", betting="fixed_limit", max_raises=4).go_on(until=2)
    table.play("Ann bets", "Bo raises", "Ann raises", "Bo raises", "Ann raises").go_on()
    assert "only 4 bets" in why_refused(table)


def test_an_endless_hand_stops_being_remembered():
    table = holdem("Ann Bo", chips=[5000, 5000]).play(*["Bo raises", "Ann raises"] * (MOST_DECISIONS // 2))
    assert len(table.play("Bo folds").table.round.state.decisions) == MOST_DECISIONS
    assert "500 turns" in why_refused(table)


def random_hand(rng):
    big, count = rng.choice([2, 5, 10]), rng.choice([2, *range(2, 11)])
    story = Story(
        " ".join(f"P{seat}" for seat in range(count)),
        HOLDEM,
        chips=[rng.randint(1, big * rng.choice([3, 10, 30, 100])) for _ in range(count)],
        settings={"auto_deal": True},
        betting=rng.choice(["no_limit", "fixed_limit"]),
        small_blind=rng.randint(1, big),
        big_blind=big,
        ante=rng.choice([0, 0, 1, 3]),
        big_blind_ante=rng.choice([0, 0, big]),
        max_raises=rng.choice([3, 3, 4]),
        muck_beaten_hands=rng.random() < 0.3,
    ).start(" ".join(random_deck(rng)), dealer=f"P{count - 1}")
    while offers := runner.offers(story.table):
        stay, *more, _ = offers
        if more and rng.random() < 0.3:
            least, most = more[0].inputs[0].min, more[0].inputs[0].max
            story.play(f"Host {more[0].action}s {rng.choice([least, least, rng.randint(least, most), most])}")
        else:
            story.play(
                "Host folds" if rng.random() < (0.25 if stay.cost else 0.02) else f"Host {stay.action}s"
            )
    return story


@pytest.mark.parametrize("hands", [60, pytest.param(5_000, marks=pytest.mark.long)])
def test_pokerkit_replays_every_export_and_nothing_that_is_refused(hands, monkeypatch):
    obstacle, tally = export.obstacle, Counter()
    monkeypatch.setattr(export, "obstacle", lambda rules, state: None)
    for seed in range(hands):
        story = random_hand(Random(seed))
        why = obstacle(story.table.round.rules, story.table.round.state)
        assert pokerkit_replays(story) == (why is None), f"seed {seed}: {why}"
        tally[why or "exported"] += 1
        blinds = [it for it in story.happened("wagered") if it["kind"] == "big_blind"]
        is_whole = sum(it["amount"] for it in blinds) == story.table.round.rules.big_blind
        tally["with a whole big blind"] += is_whole
        if not why:
            tally["exported with a whole big blind"] += is_whole
            tally["exported heads up"] += len(story.chips) == 2
            pots = story.table.round.state.paid
            tally["exported with odd chips"] += any(pot.amount % len(pot.winners) for pot in pots)
    print(*(f"\n{count:7,} {what}" for what, count in sorted(tally.items())))
    assert tally["exported with a whole big blind"] > 0.8 * tally["with a whole big blind"] > 0.6 * hands
    assert min(tally["exported heads up"], tally["exported with odd chips"]) > hands / 50
