"""The CPU and the bytes of a picture: at real tables, and for the most crowded layouts."""

import gc
import time
from statistics import median

import msgspec

from croupier.picture.drawing import draw
from croupier_engine import GAMES
from croupier_engine.layout.shapes import Layout
from tests.bench.figures import print_table, spread
from tests.support.layouts import CROWDS, crowded, moments


def measured(layout):
    """The work of the drawing process, in milliseconds, and the picture's KB."""
    json, began = msgspec.json.encode(layout), time.process_time()
    png = draw(msgspec.json.decode(json, type=Layout))
    return 1000 * (time.process_time() - began), len(png) / 1000


def run(options, folder):
    moves, seats = (1, [20]) if options.smoke else (60, [3, 8, 10, 16, 20])
    sides = {
        "Every game, with four players": [
            table.layout(0) for game in GAMES for table in moments(game, most_moves=moves)
        ],
        "The most crowded layouts": [crowded(count, kind) for count in seats for kind in CROWDS],
    }
    draw(crowded(1, CROWDS[0]))  # loads the font
    gc.freeze()  # as that process does
    rows = []
    for name, layouts in sides.items():
        # The layouts take turns, so that a slow spell of the machine does not fall on one alone.
        repeats = [[measured(it) for it in layouts] for _ in range(options.repeats)]
        times = [median(ms for ms, _ in of_one) for of_one in zip(*repeats, strict=True)]
        sizes = [size for _, size in repeats[0]]
        rows.append([name, len(layouts), spread(times), spread(sizes)])
    print_table("Pictures", ["Tables", "Layouts", "ms of CPU", "KB"], rows)
