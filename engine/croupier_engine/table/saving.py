"""A table as bytes, and back."""

import msgspec
from msgspec.structs import replace

from croupier_engine.games import GAMES
from croupier_engine.table.model import Table, game_of

_DECODER = msgspec.msgpack.Decoder(Table)


def save(table: Table) -> bytes:
    return msgspec.msgpack.encode(table)


def load(saved: bytes) -> Table:
    """The types of rules and state depend on the game, so they are read in a second step."""
    table = _DECODER.decode(saved)
    rules = {name: msgspec.convert(options, GAMES[name].rules_type) for name, options in table.rules.items()}
    if last := table.round:
        game = game_of(last)
        state = msgspec.convert(last.state, game.state_type)
        last = replace(last, rules=msgspec.convert(last.rules, game.rules_type), state=state)
    return replace(table, rules=rules, round=last)
