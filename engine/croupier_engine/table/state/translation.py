from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from croupier_engine.language.translator import Translator
from croupier_engine.table.state.model import Seat, Table, game_of


def translator_for(table: Table) -> Translator:
    """To enter before anything is said at that table, and again once its names or settings have changed."""
    settings = table.settings
    return Translator(
        settings.language,
        game_of(table).catalogues,
        _names(table.seats),
        settings.unit,
        settings.unit_one or None,
        settings.max_drinks or None,
        settings.store_titles,
    )


@lru_cache(maxsize=256)
def _names(seats: tuple[Seat, ...]) -> Mapping[int, str]:
    """A move and its views need them three times, and most moves change no seat."""
    return MappingProxyType({seat.number: seat.in_text for seat in seats})
