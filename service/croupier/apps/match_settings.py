"""The settings that let a matched table run with nobody in charge. A request may set any of them itself."""

from typing import Any

from msgspec.structs import replace

from croupier_engine.table.state.model import Table, game_of
from croupier_engine.table.state.requests import NewTable
from croupier_engine.table.state.settings import MOST_PRESENT, Settings

_DEFAULTS = {
    "auto_start_seconds": 5,
    "auto_deal": True,
    "turn_seconds": 30,
    "idle_turns": 2,
    "free_idle_seats": True,
    "keep_seats": True,
    "app_only": True,
}


def missing(table: Table, request: NewTable) -> dict[str, Any]:
    """The defaults still to be set: the request leaves them out, and the table has not changed them."""
    game, usual, given = game_of(table), Settings(), request.settings or {}
    wanted = _DEFAULTS | {"max_seats": min(game.player_counts(table.rules_of(game))[-1], MOST_PRESENT)}
    return {
        name: value
        for name, value in wanted.items()
        if name not in given and getattr(table.settings, name) == getattr(usual, name) != value
    }


def completed(table: Table, request: NewTable) -> NewTable:
    """The request with those defaults added. `table` is the one that the request would make without them."""
    return replace(request, settings=missing(table, request) | (request.settings or {}))
