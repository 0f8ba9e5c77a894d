"""Serialises a table, and loads it again with its games' upgrades applied."""

from typing import Any

import msgspec
from msgspec.structs import replace

from croupier_engine.game import GAMES
from croupier_engine.hooks import Upgrade
from croupier_engine.table.state.model import Round, Table

_DECODER = msgspec.msgpack.Decoder(Table)


class MissingGame(Exception):
    """The stored table is intact, but needs a game, or a version of one, that is not registered here."""


def save(table: Table) -> bytes:
    held = (*table.rules, table.round.game) if table.round else table.rules
    versions = {name: len(GAMES[name].upgrades) for name in held if name in GAMES and GAMES[name].upgrades}
    return msgspec.msgpack.encode(
        replace(table, game_versions=table.game_versions | versions) if versions else table
    )


def outline(saved: bytes) -> Table:
    """Decodes a table but leaves its rules and state as plain data, so that no game need be registered."""
    return _DECODER.decode(saved)


def load(saved: bytes) -> Table:
    """Decodes a table. The types of its rules and state depend on the game, so they take a second step.

    Old rules and rounds of a game that this server lacks stay as plain data, for a server that has the game.
    """
    table = outline(saved)
    if table.game not in GAMES:
        raise MissingGame(f"This server does not have the game {table.game}.")
    rules = {
        name: _rules(table, name, plain) if name in GAMES else plain for name, plain in table.rules.items()
    }
    last = table.round
    return replace(table, rules=rules, round=_round(table, last) if last and last.game in GAMES else last)


def _rules(table: Table, game: str, plain: Any) -> Any:
    for upgrade in _upgrades_due(table, game):
        plain = upgrade.rules(plain)
    return msgspec.convert(plain, GAMES[game].rules_type)


def _round(table: Table, last: Round) -> Round:
    state = last.state
    for upgrade in _upgrades_due(table, last.game):
        state = upgrade.state(state)
    state = msgspec.convert(state, GAMES[last.game].state_type)
    back = last.takeback and replace(last.takeback, round=_round(table, last.takeback.round))
    return replace(last, rules=_rules(table, last.game, last.rules), state=state, takeback=back)


def _upgrades_due(table: Table, game: str) -> list[Upgrade]:
    upgrades, version = GAMES[game].upgrades, table.game_versions.get(game, 0)
    if version > len(upgrades):
        raise MissingGame(f"This table was stored by a newer version of the game {game}.")
    return list(upgrades[version:])
