"""Finds a move that answers a listed action."""

from random import Random

import msgspec
from msgspec.structs import replace

from croupier_conformance.drawing import random_body
from croupier_conformance.party import move_from
from croupier_conformance.promises import BrokenPromise, Promise, refused
from croupier_engine.chat.buttons import button_moves
from croupier_engine.moves import Action, Move
from croupier_engine.refusal import Refusal
from croupier_engine.table.rounds.values import checked
from croupier_engine.table.state.model import Table
from croupier_engine.table.state.translation import translator_for

_TRIES = 30


def random_move(rng: Random, table: Table, action: Action) -> tuple[Move, Move | None]:
    """A move from the action's inputs alone that its own `check` allows, and one that it refused, if any."""
    sent, ruled_out = msgspec.to_builtins(replace(action, buttons=())), None
    with translator_for(table):
        for _ in range(_TRIES):
            body = random_body(rng, sent)
            try:
                move = move_from(table, action.action, body)
            except Refusal as refusal:
                raise refused(Promise.LISTED, f"`{action.action}` with {body}", refusal) from refusal
            if not _is_ruled_out(table, action, move):
                return move, ruled_out
            ruled_out = move
        if pressed := button_moves(action, type(move)):
            return rng.choice(pressed), ruled_out
    raise BrokenPromise(
        Promise.LISTED, f"`{action.action}` is listed, but its `check` refused all that was tried."
    )


def _is_ruled_out(table: Table, action: Action, move: Move) -> bool:
    if not table.playing or type(move).check is Move.check:
        return False
    try:
        checked(table.playing, action, move)
    except Refusal:
        return True
    return False
