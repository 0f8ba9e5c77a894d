"""How stud lies on the table, and how it is explained."""

from collections.abc import Iterator

from croupier_engine.cards.standard import PACK, of_rank
from croupier_engine.games.stud.rules import Rules
from croupier_engine.games.stud.view import View
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.language.words import faces
from croupier_engine.layout.builder import LayoutBuilder
from croupier_engine.layout.shapes import Slot
from croupier_engine.poker.layout import betting_help, lay_out_betting

_ROLES = {
    "good": (tr_later("The Good"), tr_later("is wild"), "green"),
    "bad": (tr_later("The Bad"), tr_later("is discarded"), "red"),
    "ugly": (tr_later("The Ugly"), tr_later("puts you out"), "purple"),
}


def lay_out(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    builder.show("deck", "minor")
    builder.show("discards", "minor")
    if roles := [_ROLES[it.role] for it in view.table_cards]:
        builder.show(
            "table_cards", slots=[Slot(1, tr(name), tr(effect), mark) for name, effect, mark in roles]
        )
    else:
        builder.show("table_cards", "minor")
    if view.wild_rank:
        builder.mark_cards("wild", set(of_rank(PACK, view.wild_rank)) - set(builder.cards("table_cards")))
    lay_out_betting(view.players, view.pots, builder)
    for player in view.players:
        if player.killed_by:
            builder.note(tr("Killed by {cards}", cards=faces(player.killed_by)), seat=player.seat)
        elif player.discarded and not (player.out or player.hand):
            builder.note(tr("Discarded {cards}", cards=faces(player.discarded)), seat=player.seat)


def how_to_play(rules: Rules) -> Iterator[str]:
    yield tr("You get up to seven cards. Everyone sees those that lie face up, and only you see the rest.")
    yield betting_help()
    if rules.table_cards:
        yield tr("The Good makes its rank wild. The Bad takes its rank out of every hand.")
        if rules.ugly_kills == "up_cards":
            yield tr("The Ugly puts out anyone who shows its rank.")
        else:
            yield tr("The Ugly puts out anyone who holds its rank.")
