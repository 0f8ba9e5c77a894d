"""How Texas hold'em lies on the table, and how it is explained."""

from collections.abc import Iterator

from croupier_engine.games.texas_holdem.rules import Rules
from croupier_engine.games.texas_holdem.view import View
from croupier_engine.language.translator import tr
from croupier_engine.layout.builder import LayoutBuilder
from croupier_engine.layout.shapes import Slot
from croupier_engine.poker.layout import betting_help, lay_out_betting

_BOARD = 5


def lay_out(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    builder.show("deck", "minor")
    builder.show("board", slots=[Slot(int(at < len(view.board))) for at in range(_BOARD)])
    lay_out_betting(view.players, view.pots, builder)
    if builder.playing and not view.board:
        builder.note(_blinds(rules))
        if view.small_blind_dead:
            builder.note(tr("This hand has no small blind."))


def how_to_play(rules: Rules) -> Iterator[str]:
    yield tr("You have two cards of your own, and everyone shares the five in the middle.")
    yield betting_help()
    yield tr("If you miss a blind by sitting out, you post a big blind or wait for it.")
    yield _blinds(rules)


def _blinds(rules: Rules) -> str:
    return tr("The blinds are {small} and {big}.", small=rules.small_blind, big=rules.big_blind)
