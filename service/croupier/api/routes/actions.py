"""A route for each move of each registered game.

An action's own path takes the move of whichever game the table plays. Where games give one name to different
moves, each after the first also has a path that ends in its game's id, so that generated clients can type it.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from croupier.api.http.credentials import Credentials
from croupier.api.http.moves import MoveForm, SentMove
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.referee.referee import Referee
from croupier.referee.replies import Update
from croupier.referee.splicing import Spliced, spliced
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


def routes(
    schemas: Schemas, referee: Referee, credentials: Credentials, forms: Mapping[str, Sequence[MoveForm]]
) -> Routes:
    about = "Moves. A table's `actions` list exactly those that the caller may send now, and with what."
    api = Routes("Actions", about, schemas)

    def act(action: str, body: object, table_id: str) -> Spliced:
        sent = SentMove(forms[action], body)
        done = referee.act(table_id, credentials.requester(sent.endpoint, sent.first_reading), sent.at)
        return spliced(done.page, done.caller)

    def add(path: str, own: Sequence[MoveForm]) -> None:
        api.operation(
            f"POST /v1/tables/<table_id>/{path}",
            own[0].operation_id,
            access=Access.TOKEN,
            raw_body=[it.move for it in own],
            reply=Update,
            refusals=[*_USUAL_REFUSALS, *(code for it in own for code in _own_refusals(it.move))],
            about=own[0].move,
        )(partial(act, own[0].move.action))

    for action, namesakes in forms.items():
        add(action, namesakes)
        for form in namesakes[1:]:
            game = _first_game(form.move)
            assert game is not None  # the registry lets no game share a move's name with the core
            add(f"{action}/{game.id}", [form])
    return api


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
