"""What a large hand costs the engine: a move in Cheat with 26 cards, beside a usual move of other games."""

import time
from random import Random

import msgspec

from croupier_engine import GAMES, PACK
from croupier_engine.table import changes
from croupier_engine.table.state import saving
from croupier_engine.table.state.callers import HOST, player
from croupier_engine.table.views.table_view import Views
from tests.bench.figures import print_table, spread
from tests.support.engine.chance import as_move
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.story import DEALER, Story

NAMES = "Ann Bo Cy Di"


def with_26_cards(game, number):
    """Bo is to play one card, and then Cy is offered all that a hand of 26 allows."""
    story, cards = Story(NAMES, game, luck=number).start(), Random(number).sample(PACK, 52)
    hands = {"Cy": cards[:26], "Bo": cards[26:36], "Di": cards[36:44], "Ann": cards[44:]}
    story.holding(**{name: " ".join(sorted(it, key=GAMES[game].hand_order)) for name, it in hands.items()})
    return story.table, as_move(
        "play", {"cards": story.hand("Bo").split()[:1]} | ({"rank": "A"} if game == "cheat" else {})
    )


def usual(game, number, action, **body):
    return Story(NAMES, game, luck=number, settings={"auto_deal": True}).start().table, as_move(action, body)


def microseconds(cases):
    """To make a move, store the table, and encode the view of each of four seats."""
    began = time.process_time()
    for table, move in cases:
        after = changes.act(0, table, HOST, move, b"").table
        saving.save(after)
        views = Views(after, 0)
        msgspec.json.encode([views.shared, *(views.own_part(player(seat)) for seat in range(4))])
    return 1e6 * (time.process_time() - began) / len(cases)


def run(options, folder):
    numbers = range(5 if options.smoke else 1000)
    cases = {
        "A guess in Fuck the Dealer": [usual(DEALER, it, "guess", guess="7") for it in numbers],
        "A call in hold'em": [usual(HOLDEM, it, "call") for it in numbers],
        "Cheat, with 26 cards next": [with_26_cards("cheat", it) for it in numbers],
        "President, with 26 cards next": [with_26_cards("president", it) for it in numbers],
    }
    laps = [{name: microseconds(it) for name, it in cases.items()} for _ in range(options.repeats)]
    usual_move = [sum(list(lap.values())[:2]) / 2 for lap in laps]
    rows = [
        [
            name,
            spread([lap[name] for lap in laps]),
            spread([lap[name] / it for lap, it in zip(laps, usual_move, strict=True)], 2),
        ]
        for name in cases
    ]
    print_table(
        "The engine's CPU for a move and four views", ["Move", "µs", "÷ the mean of the first two"], rows
    )
