"""Every game, at every player count, under random rules and random play."""

from random import Random

import pytest

from croupier_conformance import check_game
from croupier_conformance.drawing import random_options
from croupier_conformance.seating import table_sizes
from croupier_conformance.suite import has_matches
from croupier_engine import GAMES
from croupier_engine.declarations import fields_of
from croupier_engine.table.state.settings import Settings

SIZES = {game.id: list(table_sizes(game)) for game in GAMES.values()}
TABLES = [(game, size) for game, sizes in SIZES.items() for size in sizes]
USUAL_TABLES = [(game, size) for game, size in TABLES if size <= 12 or size == SIZES[game][-1]]


def play_at_one_size(game, size, steps, first_lap=0, whole_matches=True):
    """Quiet and lively tables by turns, until the game has had that many steps over all of its sizes."""
    sizes, place, lap, played = len(SIZES[game]), SIZES[game].index(size), first_lap, 0
    while played < steps / sizes:
        seed = 2 * (lap * sizes + place) + (lap + place) % 2
        is_long = has_matches(GAMES[game]) and seed % 10 == 0
        played += 0 if is_long and not whole_matches else check_game(GAMES[game], tables=1, seed=seed).steps
        lap += 1


@pytest.mark.parametrize(("game", "size"), USUAL_TABLES)
def test_random_play_keeps_every_promise(game, size):
    play_at_one_size(game, size, steps=800, whole_matches=False)


def test_a_match_is_played_to_its_end_however_many_rounds_it_takes():
    tally = check_game(GAMES["hearts"], tables=1, seed=0)
    assert tally.matches == 1
    assert tally.rounds > 5


@pytest.mark.long
@pytest.mark.parametrize(("game", "size"), TABLES)
def test_much_more_random_play_keeps_every_promise(game, size):
    play_at_one_size(game, size, steps=30_000, first_lap=100)


@pytest.mark.parametrize("owner", ["the table", *GAMES])
def test_every_option_is_drawn_and_every_choice_of_it(owner):
    rng, options = Random(0), GAMES[owner].rules_type if owner in GAMES else Settings
    drawn = [random_options(rng, options) for _ in range(200)]
    for name, it in fields_of(options).items():
        values = [changes[name] for changes in drawn if name in changes]
        assert any(value != it.default for value in values), name
        assert all(choice in values for choice in it.choices or ()), name
