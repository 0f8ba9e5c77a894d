"""How to play a table's game, by its own house rules."""

from typing import Annotated

from croupier_engine.language.translator import tr
from croupier_engine.shapes import Shape
from croupier_engine.table.state.model import Table, game_of
from croupier_engine.table.state.translation import translator_for


class Help(Shape, frozen=True):
    """How to play."""

    lines: Annotated[list[str], "Short paragraphs of plain text, in the table's language."]


def help_for(table: Table) -> Help:
    game = game_of(table)
    with translator_for(table):
        return Help([*game.help(table.rules_of(game))] if game.help else [tr(game.summary)])
