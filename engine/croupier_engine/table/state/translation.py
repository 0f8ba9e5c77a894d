"""Builds the translator for a table, from its language, names and settings."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from croupier_engine.language.translator import Translator
from croupier_engine.table.state.model import Seat, Table, game_of


def translator_for(table: Table) -> Translator:
    """Enter this before making any text for the table, and again after its names or settings change."""
    settings, game = table.settings, game_of(table)
    return Translator(
        settings.language,
        game.catalogues,
        _names(table.seats),
        settings.unit,
        settings.unit_one or None,
        settings.max_drinks or None,
        settings.store_titles,
        game.pack and table.pack.texts,
    )


@lru_cache(maxsize=256)
def _names(seats: tuple[Seat, ...]) -> Mapping[int, str]:
    """Cached, because a move and its views need the names three times and most moves change no seat."""
    return MappingProxyType({seat.number: seat.in_text for seat in seats})
