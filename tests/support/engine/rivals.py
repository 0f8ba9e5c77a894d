"""A round between one bot and three players who move at random."""

from random import Random
from statistics import mean

from croupier_engine.table import changes
from croupier_engine.table.rounds import runner
from croupier_engine.table.state.callers import HOST
from croupier_engine.table.state.requests import NewSeat, NewTable, StartRound
from tests.support.engine.chance import as_move, random_body
from tests.support.engine.story import as_sent, seed

SEATS, CHALLENGES = 4, 0.2  # the share of claims that a random player challenges


def standing_margin(game, number):
    """The bot's standing less the others' mean, so below 0 is better. Its place moves round the table."""
    rng, bot, now = Random(number), number % SEATS, 0
    players = tuple(NewSeat(f"P{seat}", bot=seat == bot) for seat in range(SEATS))
    table = changes.create_table(0, NewTable(game, players), "table", "ABCDEF", seed(game, number)).table
    outcome = changes.act(0, table, HOST, StartRound(), b"")
    while not outcome.finished:
        offers = [it for it in runner.offers(outcome.table) if it.seat != bot]
        is_eager = rng.random() < CHALLENGES
        choices = [it for it in offers if it.optional and is_eager]
        if not choices and outcome.due is not None:
            now = max(now, outcome.due)
            outcome = changes.tick(now, outcome.table)
            continue
        action = {"inputs": []} | as_sent(rng.choice(choices or [it for it in offers if not it.optional]))
        outcome = changes.act(
            now, outcome.table, HOST, as_move(action["action"], random_body(rng, action)), b""
        )
    standings = [result.standing for result in outcome.finished[0].past.results]
    return standings.pop(bot) - mean(standings)
