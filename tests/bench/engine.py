"""Hands of poker a second: our engine beside PokerKit, with one random policy for both."""

import time
from collections import Counter
from functools import partial
from random import Random

from pokerkit import Automation, FixedLimitSevenCardStud, NoLimitTexasHoldem

from croupier_engine.poker.bets import BETS
from croupier_engine.table import changes
from croupier_engine.table.rounds import runner
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import NewSeat, NewTable, StartRound
from tests.bench.figures import print_table, spread
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.story import STUD

PLAYERS, CHIPS, RAISES, FOLDS = 4, 200, 0.25, 0.15
BATCH = 25  # the sides take turns, so that a change in the machine's speed falls on both
SEATS = tuple(NewSeat(f"P{seat}") for seat in range(PLAYERS))
MOVES = {move.action: move() for move in BETS}


def their_stud():
    state = FixedLimitSevenCardStud.create_state(tuple(Automation), True, 1, 1, 2, 4, CHIPS, PLAYERS)
    state.post_bring_in()
    return state


def their_holdem():
    return NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, CHIPS, PLAYERS)


def our_table(game, **rules):
    return NewTable(game, SEATS, {game: rules}, {"auto_deal": True})


GAMES = {
    "stud": (our_table(STUD, table_cards=False, bring_in=1), their_stud),
    "hold'em": (our_table(HOLDEM), their_holdem),
}


def our_hand(request, rng):
    """Through the whole engine: the committed shuffle, the legality check, events and their texts."""
    table = changes.create_table(0, request, "table", "ABCDEF", rng.randbytes(32)).table
    table, decisions = changes.act(0, table, HOST, StartRound(), b"").table, 0
    while offers := runner.offers(table):
        stay, *raising, _ = (offer.action for offer in offers)
        luck = rng.random()
        action = (
            raising[0]
            if raising and luck < RAISES
            else "fold"
            if stay == "call" and luck > 1 - FOLDS
            else stay
        )
        table, decisions = changes.act(0, table, HOST, MOVES[action], b"").table, decisions + 1
    return decisions


def their_hand(dealt, rng):
    state, decisions = dealt(), 0
    while state.status:
        luck = rng.random()
        if luck < RAISES and state.can_complete_bet_or_raise_to():
            state.complete_bet_or_raise_to()
        elif luck > 1 - FOLDS and state.checking_or_calling_amount:
            state.fold()
        else:
            state.check_or_call()
        decisions += 1
    return decisions


def run(options, folder):
    for game, (ours, theirs) in GAMES.items():
        compare(options, game, {"Croupier": partial(our_hand, ours), "PokerKit": partial(their_hand, theirs)})


def compare(options, game, sides):
    hands = BATCH if options.smoke else 500
    rates, decisions = {name: [] for name in sides}, {name: [] for name in sides}
    for repeat in range(options.repeats):
        rngs, made, seconds = {name: Random(repeat) for name in sides}, Counter(), Counter()
        for _ in range(hands // BATCH):
            for name, play in sides.items():
                began = time.process_time()
                made[name] += sum(play(rngs[name]) for _ in range(BATCH))
                seconds[name] += time.process_time() - began
        for name in sides:
            decisions[name].append(made[name] / hands)
            rates[name].append(hands / seconds[name])
    rows = [[name, spread(rates[name]), spread(decisions[name], 1)] for name in sides]
    ratios = [ours / theirs for ours, theirs in zip(*rates.values(), strict=True)]
    print_table(
        f"The engine alone, in {game}",
        ["Side", "Hands a second", "Decisions a hand"],
        [*rows, ["Ratio; the target is at least 2", spread(ratios, 2), ""]],
    )
