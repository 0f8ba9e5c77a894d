"""How Hearts lies on the table, and how it is explained."""

from collections.abc import Iterator

from croupier_engine import LayoutBuilder, Slot, player_name, tr, tr_later, trn
from croupier_engine.games.hearts.state import Rules
from croupier_engine.games.hearts.view import View

_PASSING = {
    "left": tr_later("Three cards go to the left."),
    "right": tr_later("Three cards go to the right."),
    "across": tr_later("Three cards go across."),
}


def lay_out(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    if view.passing:
        builder.note(tr(_PASSING[view.passing]), "key")
    elif builder.playing:
        played = view.count("trick")
        builder.show(
            "trick",
            slots=[
                Slot(int(at < played), player_name(seat), mark="active" if at == played else None)
                for at, seat in enumerate(view.order)
            ],
        )
    else:
        builder.show("trick", "minor")
    if view.last_trick:
        taker = view.order[0]
        builder.move(("taken", taker), "last_trick", view.last_trick)
        builder.show(
            "last_trick", label=tr("Last trick"), note=tr("to {name}", name=player_name(taker)), style="fan"
        )
    if builder.playing:
        builder.note(tr("Hearts are broken.") if view.hearts_broken else tr("Aces are high."))
    for seat, penalty in zip(view.order, view.penalties, strict=True):
        if view.count(("passed", seat)):
            builder.note(tr("Has passed"), seat=seat)
        if penalty:
            builder.note(trn("Took {count} point", "Took {count} points", penalty), seat=seat)


def how_to_play(rules: Rules) -> Iterator[str]:
    if rules.pass_cards:
        yield tr("First pass three cards: to the left, then to the right, then across, and then not at all.")
    yield tr(
        "The two of clubs leads. Follow suit if you can. The highest card of that suit takes the trick, and"
        " aces are high."
    )
    yield tr(
        "Each heart that you take costs a point, and the queen of spades 13. If you take them all, everyone"
        " else gets 26."
    )
    if rules.jack_bonus:
        yield tr("The jack of diamonds takes 10 points off your score.")
    yield tr("The match ends when anyone has {count} points, and the lowest wins.", count=rules.match_points)
