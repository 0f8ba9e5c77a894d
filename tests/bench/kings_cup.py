"""The Kings Cup bot against players who name someone at random.

Every seat is as quick in a race as any other, nobody uses the thumb, and each draws lots for the loser of
a challenge. So the margin shows the worth of the bot's choice of who drinks and of mates, and nothing else.
"""

from random import Random

from croupier_engine import Flip, Gift, GiveDrinks, Sight
from croupier_engine.games.kings_cup import GAME
from croupier_engine.games.kings_cup.races import Tap
from croupier_engine.table import changes
from croupier_engine.table.rounds import runner
from croupier_engine.table.state.callers import HOST, player
from croupier_engine.table.state.requests import NewSeat, NewTable, StartRound
from tests.support.engine.story import seed

SEATS = 4


def one_round(number):
    """Each seat's drinks, the bot's first. Its place moves round the table."""
    rng, bot = Random(number), number % SEATS
    request = NewTable(GAME.id, tuple(NewSeat(f"P{seat}") for seat in range(SEATS)))
    table = changes.create_table(0, request, "table", "ABCDEF", seed(GAME.id, number)).table
    table = changes.act(0, table, HOST, StartRound(), b"").table
    while offers := runner.offers(table):
        taps = [offer for offer in offers if offer.action == Tap.action]
        offer = rng.choice(taps) if taps else offers[0]
        if offer.action != GiveDrinks.action:
            move = Tap() if taps else Flip()
        elif offer.seat == bot:
            rules, state = table.round.rules, table.round.state
            move = GAME.bot(Sight(rules, GAME.view(rules, state, True), bot, (), [offer], rng.random()))
        else:
            move = GiveDrinks((Gift(rng.choice(offer.inputs[0].seats), 1),))
        table = changes.act(0, table, player(offer.seat), move, b"").table
    return [seat.drinks for seat in sorted(table.seats, key=lambda seat: seat.number != bot)]
