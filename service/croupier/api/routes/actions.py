"""A route for each move of each registered game."""

from flask import request

from croupier.api.conventions import Access
from croupier.api.operations import Routes
from croupier.api.parsing import bearer, sender
from croupier.api.schemas import Schemas
from croupier.referee.replies import Update
from croupier.referee.tables import Referee
from croupier_engine.moves import Move
from croupier_engine.table.requests import AbandonRound, StartRound, move_types


def routes(schemas: Schemas, referee: Referee) -> Routes:
    about = "Moves. A table's `actions` list exactly those that the caller may send now, and with what."
    api = Routes("Actions", about, schemas)

    def act(move: Move, table_id: str) -> Update:
        return referee.act(table_id, sender(request, bearer(request), move), move)

    for move in move_types():
        api.operation(
            f"POST /v1/tables/<table_id>/{move.action}",
            move.__name__[0].lower() + move.__name__[1:],
            access=Access.TOKEN,
            body=move,
            reply=Update,
            refusals=["seat_not_found", "stale_version", "action_not_available", *_own_refusals(move)],
            about=move,
        )(act)
    return api


def _own_refusals(move: type[Move]) -> list[str]:
    if move is StartRound:
        return ["not_enough_players", "too_many_players", "illegal_move"]
    if move is AbandonRound:
        return []
    return ["not_your_turn"] if move.check is Move.check else ["not_your_turn", "illegal_move"]
