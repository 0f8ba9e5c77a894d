"""Every game, at every player count, under random rules and random play."""

from contextlib import suppress
from random import Random

import pytest

from croupier_engine.games import GAMES
from croupier_engine.refusal import Refusal
from croupier_engine.table import changes
from croupier_engine.table.callers import HOST
from croupier_engine.table.requests import AbandonRound, JoinRequest, NewSeat, SeatChanges, StartRound
from tests.engine.invariants import Watcher
from tests.support.chance import OPTIONS, as_move, random_action, random_body, random_rules
from tests.support.story import DRINKING, STUD, Story

TABLES = [(game, count) for game in GAMES for count in range(2, 8 if game == STUD else 13)]
LONGEST_ROUND = 1000


def random_table(rng, game, count, lively):
    rules = random_rules(rng, game) if lively or rng.random() < 0.7 else {}
    names = " ".join(f"P{n}{'*' if lively and rng.random() < 0.25 else ''}" for n in range(count))
    settings = {"max_drinks": rng.choice([None, 2]), "unit": rng.choice([None, "sips"])}
    if lively:
        settings |= {name: rng.random() < 0.3 for name in ("auto_deal", "shared_control", "reveal_seed")}
        settings |= {"turn_seconds": 10, "pause_ms": rng.choice([0, 500])}
    if game == STUD and count == 2:
        rules["heads_up"] = True
    chips = [rng.choice([1, 2, 5, 9, 14, 30, 200]) for _ in range(count)]
    return Story(names, game, chips=chips, settings=settings, luck=rng.random(), **rules)


def interrupt(rng, story):
    """Something that happens at a party. A refusal is fine; anything else that goes wrong is not."""
    seat = rng.choice(story.table.present).number
    change, *args = rng.choice(
        [
            *[(changes.remove_seat, HOST, seat)] * 3,
            (changes.join, JoinRequest("ABCDEF", "Latecomer")),
            (changes.add_seat, HOST, NewSeat("Robot", bot=True)),
            (changes.change_seat, HOST, seat, SeatChanges(sitting_out=rng.random() < 0.5)),
            (changes.change_seat, HOST, seat, SeatChanges(name="Renamed")),
            (changes.change_seat, HOST, seat, SeatChanges(chips=50, position=0)),
            (changes.take_over_seat, HOST, seat),
            (changes.act, HOST, AbandonRound(), bytes(32)),
        ]
    )
    with suppress(Refusal):
        story.change(change, *args)


def play_a_round(rng, story, watcher, interruptions):
    for _ in range(LONGEST_ROUND):
        seen = watcher.check()
        if not story.table.playing:
            return
        able = [caller for caller, view in seen.items() if view["actions"]]
        if rng.random() < interruptions:
            interrupt(rng, story)
        elif story.due and rng.random() < 0.2:
            assert story.wait(max(story.due - story.now, 0)).events, "a deadline passed and nothing happened"
        else:
            caller = rng.choice(able)
            action = random_action(rng, seen[caller]["actions"])
            story.act(caller, as_move(action["action"], random_body(rng, action)))
    pytest.fail("the round does not end")


def play_an_evening(seed, game, count, lively):
    rng = Random(f"{seed} {game} {count} {lively}")
    story = random_table(rng, game, count, lively)
    watcher = Watcher(story, rng)
    for number in range(3 if lively or game == STUD else 1):
        named = lively and story.table.present and rng.random() < (0.5 if game == DRINKING else 0.2)
        try:
            story.act(HOST, StartRound(dealer=rng.choice(story.table.present).number if named else None))
        except Refusal:
            assert lively or number, "the first round must start"
            continue
        play_a_round(rng, story, watcher, (0.1 if game == STUD else 0.03) if lively else 0)
        if lively and story.table.present:
            interrupt(rng, story)


@pytest.mark.parametrize("lively", [False, True], ids=["quiet", "with joins, leaves, bots and timeouts"])
@pytest.mark.parametrize(("game", "count"), TABLES)
def test_random_play_keeps_every_invariant(game, count, lively):
    for seed in range(12 if game == STUD else 1):
        play_an_evening(seed, game, count, lively)


@pytest.mark.long
@pytest.mark.parametrize(("game", "count"), TABLES)
def test_much_more_random_play_keeps_every_invariant(game, count):
    for seed in range(100, 400 if game == STUD else 115):
        play_an_evening(seed, game, count, lively=seed % 3 > 0)


@pytest.mark.parametrize("game", GAMES)
def test_random_rules_draw_on_every_option(game):
    assert tuple(OPTIONS[game]) == GAMES[game].rules_type.__struct_fields__
