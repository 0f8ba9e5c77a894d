"""Opens a table with random rules, settings and players."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from croupier_conformance.drawing import random_options
from croupier_conformance.party import Party
from croupier_engine.bounds import bounded_changes
from croupier_engine.game import AnyGame
from croupier_engine.refusal import Refusal
from croupier_engine.table.state.requests import NewSeat, NewTable
from croupier_engine.table.state.settings import MOST_PRESENT, Settings

_STACKS = (1, 2, 5, 9, 14, 30, 200)
_TRIES = 50


def table_sizes(game: AnyGame) -> dict[int, dict[str, Any]]:
    """Maps each number of players that the game takes to some house rules that allow it."""
    sizes: dict[int, dict[str, Any]] = {}
    for rules in [{}, *islice(_rule_sets(Random(game.id), game), _TRIES)]:
        sizes = dict.fromkeys(_counts(game, rules), rules) | sizes
    return {size: sizes[size] for size in sorted(sizes) if size <= MOST_PRESENT}


def random_party(
    rng: Random, game: AnyGame, size: int, plain_rules: dict[str, Any], lively: bool
) -> tuple[Party, NewTable]:
    """Opens a table. A lively one has bots and random settings; a quiet one has only people and no clock."""
    rules = plain_rules
    if lively or rng.random() < 0.7:
        drawn = islice(_rule_sets(rng, game), _TRIES)
        rules = next((rules for rules in drawn if size in _counts(game, rules)), plain_rules)
    players = tuple(
        NewSeat(f"P{number}", f"id{number}", bot=lively and rng.random() < 0.25, chips=rng.choice(_STACKS))
        for number in range(size)
    )
    for _ in range(_TRIES):
        request = NewTable(game.id, players, {game.id: rules}, _settings(rng, lively))
        try:
            return Party(rng, request), request
        except Refusal:  # the settings do not suit so many players
            continue
    request = NewTable(game.id, players, {game.id: rules})
    return Party(rng, request), request


def _settings(rng: Random, lively: bool) -> dict[str, Any]:
    if not lively:
        return {"max_drinks": rng.choice([None, 2]), "unit": rng.choice([None, "sips"])}
    # By default there is a turn clock, and half of the tables make each bot's move a separate step.
    return {"turn_seconds": 10, "pause_ms": rng.choice([0, 500])} | random_options(rng, Settings, share=0.3)


def _rule_sets(rng: Random, game: AnyGame) -> Iterator[dict[str, Any]]:
    while True:
        yield random_options(rng, game.rules_type)


def _counts(game: AnyGame, rules: dict[str, Any]) -> range:
    return game.player_counts(game.rules_type().changed(bounded_changes(game.rules_type, rules, "")))
