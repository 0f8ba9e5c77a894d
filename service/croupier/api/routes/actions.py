"""A route for each move of each registered game, for the spec and for Flask's answers to other methods.

An action's own path takes the move of whichever game the table plays. Where games give one name to different
moves, each after the first also has a path that ends in its game's id, so that generated clients can type it.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NoReturn

from croupier.api.moves.over_http import ROUTE
from croupier.api.moves.sent import MoveForm
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.referee.replies import Update
from croupier_engine.game import GAMES, AnyGame
from croupier_engine.moves import Move
from croupier_engine.registry import camel_case
from croupier_engine.table.state.requests import AbandonRound, Say, StartRound, move_types

_USUAL_REFUSALS = ("seat_not_found", "stale_version", "stale_turn", "action_not_available")


def forms_by_action(schemas: Schemas, taken: Collection[str]) -> dict[str, list[MoveForm]]:
    """An operation id that the core has gets the suffix `Move`, and one that another game has a prefix."""
    moves: list[type[Move]] = [*move_types(), Say]
    core_ids = {_lowered(move.__name__) for move in moves if not _first_game(move)}
    forms: dict[str, list[MoveForm]] = {}
    given: set[str] = set()
    for move in moves:
        name, game = _lowered(move.__name__), _first_game(move)
        name += "Move" if game and (name in taken or name in core_ids) else ""
        while game and name in given:
            name = _lowered(camel_case(game)) + name[0].upper() + name[1:]
        given.add(name)
        # The spec describes the first of several together with the rest, under the first's name.
        is_merged = move.action not in forms and sum(it.action == move.action for it in moves) > 1
        schema = schemas.request(move, f"Only {name}" if is_merged else "")
        forms.setdefault(move.action, []).append(MoveForm(move, name, schema()))
    return forms


def forms_by_path(by_action: Mapping[str, Sequence[MoveForm]]) -> dict[str, Sequence[MoveForm]]:
    """The forms that the spec describes at each path, which is given from the action's name on."""
    by_path: dict[str, Sequence[MoveForm]] = {}
    for action, namesakes in by_action.items():
        by_path[action] = namesakes
        for form in namesakes[1:]:
            game = _first_game(form.move)
            assert game is not None  # the registry lets no game share a move's name with the core
            by_path[f"{action}/{game.id}"] = [form]
    return by_path


def routes(schemas: Schemas, by_path: Mapping[str, Sequence[MoveForm]]) -> Routes:
    about = "Moves. A table's `actions` list exactly those that the caller may send now, and with what."
    api = Routes("Actions", about, schemas)
    for path, forms in by_path.items():
        api.operation(
            ROUTE.format(path),
            forms[0].operation_id,
            access=Access.TOKEN,
            moves=[it.move for it in forms],
            reply=Update,
            refusals=[*_USUAL_REFUSALS, *(code for it in forms for code in _own_refusals(it.move))],
            about=forms[0].move,
        )(_never_reached)
    return api


def _never_reached(table_id: str) -> NoReturn:
    raise RuntimeError("`HttpMoves` answers every move before Flask sees it.")


def _first_game(move: type[Move]) -> AnyGame | None:
    return next((game for game in GAMES.values() if move in game.moves), None)


def _lowered(name: str) -> str:
    return name[0].lower() + name[1:]


def _own_refusals(move: type[Move]) -> list[str]:
    if move is StartRound:
        return ["not_enough_players", "illegal_move"]
    if move is AbandonRound:
        return []
    if move is Say:
        return [*_own_refusals(StartRound), "not_your_turn", "not_a_move", "ambiguous_move"]
    has_inputs = move.__struct_fields__ != Move.__struct_fields__
    return (
        ["not_your_turn", "illegal_move"] if has_inputs or move.check is not Move.check else ["not_your_turn"]
    )
