"""Plays table after table, each from its own seed."""

from random import Random
from typing import Any, NamedTuple

import msgspec

from croupier_conformance.checks import checks_for
from croupier_conformance.evening import Evening
from croupier_conformance.party import Party
from croupier_conformance.promises import BrokenPromise, Promise
from croupier_conformance.seating import random_party, table_sizes
from croupier_engine.game import AnyGame
from croupier_engine.registry import register
from croupier_engine.table.state.requests import NewTable

TABLES, PATIENCE = 100, 2000
_LAST_EVENTS = 8


class Tally(NamedTuple):
    """How much was played and checked."""

    tables: int
    rounds: int
    steps: int
    matches: int = 0  # that were played to their end


def check_game(game: AnyGame, *, tables: int = TABLES, seed: int = 0, patience: int = PATIENCE) -> Tally:
    """Registers the game, and plays it under random rules and settings at tables of every size.

    Args:
        tables: How many to play. Two for each number of players that the game takes will try every size both
            quietly and with bots, timeouts, joins and leaves.
        seed: The first table's seed. Each later table adds one, and a seed always plays the same way.
        patience: The most moves that a round may take, and that a table plays to finish a match. In a game
            that keeps points or cards, every tenth table plays a whole match, beginning with the first.

    Raises:
        BrokenPromise: The first broken promise that was found.
    """
    register(game)
    sizes = list(table_sizes(game).items())
    played = [
        _check_table(game, it, patience, *sizes[it // 2 % len(sizes)]) for it in range(seed, seed + tables)
    ]
    return Tally(*map(sum, zip(Tally(0, 0, 0), *played, strict=True)))


def has_matches(game: AnyGame) -> bool:
    return "points" in game.kept_scores or game.keeps_cards


def _check_table(game: AnyGame, seed: int, patience: int, size: int, plain_rules: dict[str, Any]) -> Tally:
    lively = seed % 2 == 1
    party, request = random_party(Random(f"{game.id} {seed}"), game, size, plain_rules, lively)
    evening = Evening(party, checks_for(party), lively, patience)
    try:
        evening.play(whole_match=has_matches(game) and seed % 10 == 0)
    except BrokenPromise as broken:
        raise _with_circumstances(broken, seed, party, request) from broken.__cause__
    except Exception as error:  # a third party's code can fail in any way
        crash = BrokenPromise(Promise.NO_ERRORS, f"{type(error).__name__}: {error}")
        raise _with_circumstances(crash, seed, party, request) from error
    return Tally(1, party.table.rounds, evening.steps, evening.matches)


def _with_circumstances(broken: BrokenPromise, seed: int, party: Party, request: NewTable) -> BrokenPromise:
    broken.seed = seed
    broken.circumstances = [
        "",
        f"Seed {seed}, with {len(request.players)} players, in round {party.table.rounds}.",
        f"Rules: {msgspec.json.encode(request.rules).decode()}",
        f"Settings: {msgspec.json.encode(request.settings).decode()}",
        "The last events:",
        *(f"  {event.text}" for event in party.log[-_LAST_EVENTS:]),
    ]
    return broken
