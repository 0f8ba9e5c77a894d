"""A route for each move of each registered game."""

from collections.abc import Collection
from functools import partial

from croupier.api.http import endpoints
from croupier.api.http.credentials import Credentials
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.referee.referee import Referee
from croupier.referee.replies import Update
from croupier.referee.splicing import Spliced, spliced
from croupier_engine.moves import Move
from croupier_engine.table.state.requests import AbandonRound, Say, StartRound, move_types


def operation_ids(taken: Collection[str]) -> dict[type[Move], str]:
    """An operation id for each move. One that another route has `taken` gets the suffix `Move`."""
    moves: list[type[Move]] = [*move_types(), Say]
    names = {move: move.__name__[0].lower() + move.__name__[1:] for move in moves}
    return {move: f"{name}Move" if name in taken else name for move, name in names.items()}


def routes(
    schemas: Schemas, referee: Referee, credentials: Credentials, moves: dict[type[Move], str]
) -> Routes:
    about = "Moves. A table's `actions` list exactly those that the caller may send now, and with what."
    api = Routes("Actions", about, schemas)

    def act(endpoint: str, move: Move, table_id: str) -> Spliced:
        done = referee.act(table_id, credentials.requester(endpoint, move), move)
        return spliced(done.page, done.caller)

    for move, operation_id in moves.items():
        api.operation(
            f"POST /v1/tables/<table_id>/{move.action}",
            operation_id,
            access=Access.TOKEN,
            body=move,
            reply=Update,
            refusals=[
                "seat_not_found",
                "stale_version",
                "stale_turn",
                "action_not_available",
                *_own_refusals(move),
            ],
            about=move,
        )(partial(act, endpoints.of_move(operation_id)))
    return api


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
