"""Hands of plain fixed-limit stud a second: our engine beside PokerKit, with one random policy for both."""

import time
from random import Random

from pokerkit import Automation, FixedLimitSevenCardStud

from croupier_engine.games.stud.moves import Bet, Call, Check, Fold, RaiseBet
from croupier_engine.table import changes, rounds
from croupier_engine.table.callers import HOST
from croupier_engine.table.requests import NewSeat, NewTable, StartRound
from tests.bench.figures import print_table, spread
from tests.support.story import STUD

PLAYERS, CHIPS, RAISES, FOLDS = 4, 200, 0.25, 0.15
OUR_TABLE = NewTable(
    STUD,
    tuple(NewSeat(f"P{seat}") for seat in range(PLAYERS)),
    {STUD: {"table_cards": False, "bring_in": 1}},
    {"auto_deal": True},
)
MOVES = {move.action: move() for move in (Bet, Call, Check, Fold, RaiseBet)}


def our_hand(rng):
    """Through the whole engine: the committed shuffle, the legality check, events and their texts."""
    table = changes.create_table(0, OUR_TABLE, "table", "ABCDEF", rng.randbytes(32)).table
    table, decisions = changes.act(0, table, HOST, StartRound(), b"").table, 0
    while offers := rounds.offers(table):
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


def their_hand(rng):
    state, decisions = (
        FixedLimitSevenCardStud.create_state(tuple(Automation), True, 1, 1, 2, 4, CHIPS, PLAYERS),
        0,
    )
    state.post_bring_in()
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
    hands, sides = 10 if options.smoke else 500, {"Croupier": our_hand, "PokerKit": their_hand}
    rates, decisions = {name: [] for name in sides}, {name: [] for name in sides}
    for repeat in range(options.repeats):
        for name, play in sides.items():
            rng, began = Random(repeat), time.process_time()
            decisions[name].append(sum(play(rng) for _ in range(hands)) / hands)
            rates[name].append(hands / (time.process_time() - began))
    rows = [[name, spread(rates[name]), spread(decisions[name], 1)] for name in sides]
    ratios = [ours / theirs for ours, theirs in zip(*rates.values(), strict=True)]
    print_table(
        "The engine alone",
        ["Side", "Hands a second", "Decisions a hand"],
        [*rows, ["Ratio; the target is at least 2", spread(ratios, 2), ""]],
    )
