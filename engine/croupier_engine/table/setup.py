"""Opening a table, and changing its game, rules and settings."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from croupier_engine.games import GAMES
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.shapes import Options
from croupier_engine.shuffle import commitment
from croupier_engine.table import rounds, seats
from croupier_engine.table.callers import HOST, Caller, require_host
from croupier_engine.table.events import GameChanged, RulesChanged, SettingsChanged, TableCreated
from croupier_engine.table.log import Log
from croupier_engine.table.model import Table, game_of
from croupier_engine.table.requests import NewTable, TableChanges
from croupier_engine.table.settings import Settings
from croupier_engine.words import listed


def create(log: Log, request: NewTable, table_id: str, join_code: str, seed: bytes) -> Table:
    table = Table(table_id, join_code, request.game, Settings().changed(request.settings), seed, {}, {})
    table = replace(table, rules=_merged_rules(table, request.rules or {}))
    log.say(TableCreated(table.game, commitment(seed)), f"A table opens for {game_of(table).title}.")
    for entry in request.players:
        table = seats.add(log, table, HOST, entry)
    return table


def change(log: Log, table: Table, caller: Caller, changes: TableChanges) -> Table:
    require_host(caller, "change the table")
    game = changes.game or table.game
    rules = {} if changes.rules is UNSET else _merged_rules(table, changes.rules)
    if table.playing and (game != table.game or rules):
        raise Refusal("action_not_available", "The game and its rules change only between rounds.")

    if game != table.game:
        log.say(GameChanged(game), f"The game is now {GAMES[game].title}.")
    for name, new in rules.items():
        changed, text = _differences(table.rules_of(GAMES[name]), new)
        log.say(RulesChanged(name, changed), f"New rules for {GAMES[name].title}: {text}.")
    table = replace(table, game=game, rules=table.rules | rules)
    return table if changes.settings is UNSET else _change_settings(log, table, changes.settings)


def _merged_rules(table: Table, changes: Mapping[str, Any] | None) -> dict[str, Any]:
    """The new rules of each game for which `changes` makes a difference."""
    merged = {}
    for name, options in (dict.fromkeys(GAMES) if changes is None else changes).items():
        old = table.rules_of(GAMES[name])
        try:
            new = old.changed(options)
        except Refusal as refusal:
            errors = {f"rules.{name}.{option}": detail for option, detail in refusal.errors.items()}
            raise Refusal(refusal.code, refusal.detail, errors) from None
        if new != old:
            merged[name] = new
    return merged


def _change_settings(log: Log, table: Table, changes: Mapping[str, Any] | None) -> Table:
    old = table.settings
    new = Settings(test=old.test) if changes is None else old.changed(changes)
    if new.test != old.test:
        raise invalid("settings.test", "`test` is set when a table is created, and never changes.")
    if new == old:
        return table
    changed, text = _differences(old, new)
    log.say(SettingsChanged(changed), f"New settings: {text}.")
    deal_handed_back = old.auto_deal > new.auto_deal and any(
        offer.seat is None for offer in rounds.offers(table)
    )
    if table.playing and (new.turn_seconds != old.turn_seconds or deal_handed_back):
        # Otherwise the clock could run out on someone who was never warned.
        table = replace(table, round=replace(table.playing, asked_at=log.now))
    return replace(table, settings=new)


def _differences(old: Options, new: Options) -> tuple[tuple[str, ...], str]:
    changed = {
        name: value for name, value in msgspec.structs.asdict(new).items() if value != getattr(old, name)
    }
    return tuple(changed), listed(
        f"{name.replace('_', ' ')} {_in_words(value)}" for name, value in changed.items()
    )


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "unset" if value is UNSET else f"set to {value}"
