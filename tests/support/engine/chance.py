"""Random rules and random legal moves, drawn from a seeded generator."""

import msgspec

from croupier_conformance.drawing import random_action, random_body, random_options
from croupier_engine.games import GAMES
from croupier_engine.table.state.requests import move_types

__all__ = ["MOVES", "as_move", "random_action", "random_body", "random_rules"]

MOVES = {move.action: move for move in move_types()}


def random_rules(rng, game):
    return random_options(rng, GAMES[game].rules_type)


def as_move(name, body):
    """Of several games' moves with that name, the first that has the body's fields."""
    fitting = (it for it in move_types() if it.action == name and body.keys() <= {*it.__struct_fields__})
    return msgspec.convert(body, next(fitting))
