"""Layouts to draw: those of real rounds, and the most crowded that a game could give."""

from contextlib import suppress
from itertools import cycle, islice
from random import Random

import msgspec

from croupier_engine import JOKER, PACK, LocalTable
from croupier_engine.layout.shapes import Area, CardMark, FaceView, Layout, LayoutSeat, Note, Slot
from croupier_engine.refusal import Refusal
from tests.support.engine.chance import random_action, random_body

NAMES = ["Ann", "Bo", "Cy", "Di"]
_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZäéñßøαβγδλπσφωбвгджзлфщюяЖЩЮ"


def moments(game, players=NAMES, seed="pictures", most_moves=400, **more):
    """One table, before a round and after each of its moves, which are random."""
    table, rng = LocalTable(game, players, seed=seed, **more), Random(seed)
    yield table
    table.act("start")
    for _ in range(most_moves):
        yield table
        view = table.view()
        if view.status != "playing":
            return
        seen = table.view(view.waiting_for[0]) if view.waiting_for else view
        if actions := [it for it in msgspec.to_builtins(seen.actions) if not it.get("optional")]:
            action = random_action(rng, actions)
            with suppress(Refusal):
                table.act(action["action"], **random_body(rng, action))
        else:
            table.wait(5)


def area(cards=(), order=None, *, place="hand", label="Hand", style="fan", marks=(), card_marks=(), **more):
    order = "U" * len(cards) if order is None else order
    return Area(place, label, style, tuple(cards), order.count("D"), order, marks, card_marks, **more)


def layout_of(*areas, names=NAMES, status="", notes=(), faces=None):
    seats = [LayoutSeat(number, name, "0 drinks", (), ()) for number, name in enumerate(names)]
    return Layout("Game", status, list(areas), seats, [Note(it, "normal") for it in notes], False, faces)


def crowded(seats, kind):
    """Hundreds of areas, more cards than any pack has, and every text too long. `kind` is of `CROWDS`."""
    rng = Random(seats)

    prose = ["".join(rng.choices(_LETTERS, k=rng.randint(2, 7))) for _ in range(3000)]

    def words(count=60):
        return " ".join(rng.choices(prose, k=count))

    faces = [FaceView(f"face_{number}", words()) for number in range(100)]
    pack = [it.card for it in faces] if kind == "worded" else [*PACK, JOKER]

    def full(seat, size=5, facing="U"):
        cards = [*islice(cycle(rng.sample(pack, len(pack))), size)]
        return area(
            cards,
            facing * len(cards),
            place="hand" if kind == "worded" else "heap",
            label=words(),
            card_marks=tuple(CardMark(it, rng.choice(["wild", "active", "unused"])) for it in cards[:54]),
            seat=seat,
            note=words(),
            slots=tuple(Slot(4, words(1)[:2], words(1)[:3]) for _ in range(size // 4))
            if kind == "slots"
            else None,
        )

    def counter(seat, size=0):
        return area(place="count", label=words(), seat=seat, note=words())

    made = counter if kind == "counters" else full
    notes = [Note(words(500), "normal") for _ in range(50)]
    places = [
        LayoutSeat(it, words(9)[:40], words(), ("turn", "dealer"), (Note(words(), "key"),) * 6)
        for it in range(seats)
    ]
    large = [full(0, 300, "P"), made(None, 300), made(None, 300), *(made(it, 20) for it in range(seats))]
    areas = [*large, *(made(seat) for seat in [None] * 100 + [*range(seats)] * 5)]
    return Layout(words(), " ".join(it.label for it in places), areas, places, notes, False, faces)


CROWDS = ["cards", "slots", "worded", "counters"]
