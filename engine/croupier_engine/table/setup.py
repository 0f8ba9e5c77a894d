"""Opening a table, and changing its game, rules and settings."""

from collections.abc import Mapping
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from croupier_engine.bounds import bounded, bounded_changes
from croupier_engine.cards.shuffle import commitment
from croupier_engine.game import GAMES, title_of
from croupier_engine.language.labels import changes_in_words
from croupier_engine.language.refusals import with_text
from croupier_engine.language.translator import tr
from croupier_engine.language.words import listed
from croupier_engine.refusal import Refusal, inside, invalid
from croupier_engine.table import resets
from croupier_engine.table.rounds import blinds, seeds
from croupier_engine.table.seats import arrivals
from croupier_engine.table.state.callers import HOST, Caller, require_host, require_organiser
from croupier_engine.table.state.events import (
    DetailsChanged,
    GameChanged,
    RulesChanged,
    SettingsChanged,
    TableCreated,
)
from croupier_engine.table.state.log import Log
from croupier_engine.table.state.model import Table, game_of
from croupier_engine.table.state.offers import offered
from croupier_engine.table.state.requests import NewTable, TableChanges
from croupier_engine.table.state.settings import FIXED_AT_CREATION, Settings
from croupier_engine.table.state.translation import translator_for


def create(log: Log, request: NewTable, table_id: str, join_code: str, seed: bytes) -> Table:
    request = bounded(request)
    settings = _with_implied_settings(
        Settings().changed(bounded_changes(Settings, request.settings or {}, "settings."))
    )
    table = Table(table_id, join_code, request.game, settings, seed, {}, {})
    table = replace(table, external_id=request.external_id, metadata=request.metadata or None)
    table = replace(table, reveals_since_creation=settings.reveal_seed is True)
    with translator_for(table):
        try:
            table = replace(table, rules=_merged_rules(table, request.rules or {}))
            text = tr("A table opens for {game}.", game=title_of(game_of(table)))
            log.say(TableCreated(table.game, commitment(seed)), text)
            for entry in request.players:
                table = arrivals.add(log, table, HOST, entry)
        except Refusal as refusal:
            raise with_text(refusal) from None
    return table


def change(log: Log, table: Table, caller: Caller, changes: TableChanges) -> Table:
    changes = bounded(changes)
    require_organiser(table, caller, "change the table")
    game = changes.game or table.game
    changes = resets.as_nulls(changes, game)
    table = _with_details(log, table, caller, changes)
    rules = {} if changes.rules is UNSET else _merged_rules(table, changes.rules)
    if table.playing and (game != table.game or rules):
        detail = "The game and its rules change only between rounds."
        raise Refusal(
            "action_not_available", detail, text=tr("The game and its rules change only between rounds.")
        )
    settings = table.settings if changes.settings is UNSET else _merged_settings(table, changes.settings)

    changed = seeds.check_reveal_seed(
        table, replace(table, game=game, rules=table.rules | rules, settings=settings)
    )
    with translator_for(changed):
        if game != table.game:
            log.say(GameChanged(game), tr("The game is now {game}.", game=title_of(GAMES[game])))
            changed = blinds.forgiven(log, changed)
        for name in rules:
            _announce_rules(log, table, replace(changed, game=name))
        if news := changes_in_words(table.settings, changed.settings):
            log.say(SettingsChanged(tuple(news)), tr("New settings: {changes}.", changes=list(news.values())))
    return _with_fair_clock(log, changed, table.settings)


def _with_details(log: Log, table: Table, caller: Caller, changes: TableChanges) -> Table:
    given = {"external_id": changes.external_id, "metadata": changes.metadata}
    if any(value is not UNSET for value in given.values()):
        require_host(caller, "change external_id or metadata")
    new = {
        name: it or None
        for name, it in given.items()
        if it is not UNSET and (it or None) != getattr(table, name)
    }
    if new:
        log.say(DetailsChanged(tuple(new)), tr("The app changes its notes on this table."), "minor")
    return replace(table, **new)


def _announce_rules(log: Log, before: Table, after: Table) -> None:
    game = game_of(after)
    with translator_for(after):
        news = changes_in_words(before.rules_of(game), after.rules_of(game))
        text = tr("New rules for {game}: {changes}.", game=title_of(game), changes=list(news.values()))
        log.say(RulesChanged(game.id, tuple(news)), text)


def _merged_rules(table: Table, changes: Mapping[str, Any] | None) -> dict[str, Any]:
    """The new rules of each game for which `changes` makes a difference."""
    merged = {}
    for name, options in (dict.fromkeys(GAMES) if changes is None else changes).items():
        if name not in GAMES:
            raise invalid(f"rules.{name}", f"There is no game {name}. The games are {listed(GAMES)}.")
        old, path = table.rules_of(GAMES[name]), f"rules.{name}."
        given = None if options is None else bounded_changes(type(old), options, path)
        try:
            with translator_for(replace(table, game=name)):
                new = old.changed(given)
        except Refusal as refusal:
            raise inside(path, refusal) from None
        if new != old:
            merged[name] = new
    return merged


def _merged_settings(table: Table, changes: Mapping[str, Any] | None) -> Settings:
    old = table.settings
    fixed = {name: getattr(old, name) for name in FIXED_AT_CREATION}
    new = (
        Settings(**fixed) if changes is None else old.changed(bounded_changes(Settings, changes, "settings."))
    )
    for name, value in fixed.items():
        if getattr(new, name) != value:
            raise invalid(f"settings.{name}", f"`{name}` is set when a table is created, and never changes.")
    return _with_implied_settings(new)


def _with_implied_settings(settings: Settings) -> Settings:
    return replace(settings, shared_control=True) if settings.friends else settings


def _with_fair_clock(log: Log, table: Table, old: Settings) -> Table:
    """Restarts a countdown whose setting changed, so that nobody times out without warning."""
    new = table.settings
    if new.auto_start_seconds != old.auto_start_seconds:
        table = replace(table, starts_at=None)
    deal_handed_back = old.auto_deal > new.auto_deal and any(offer.seat is None for offer in offered(table))
    if table.playing and (new.turn_seconds != old.turn_seconds or deal_handed_back):
        return replace(table, round=replace(table.playing, asked_at=log.now))
    return table
