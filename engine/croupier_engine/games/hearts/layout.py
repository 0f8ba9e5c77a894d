"""How Hearts lies on the table, and how it is explained."""

from collections.abc import Iterator

from croupier_engine import LayoutBuilder, Slot, player_name, tr, tr_later, trn
from croupier_engine.games.hearts.state import Rules, winning_card
from croupier_engine.games.hearts.view import View

_PASSING = {
    "left": tr_later("Three cards go to the left."),
    "right": tr_later("Three cards go to the right."),
    "across": tr_later("Three cards go across."),
}


def lay_out(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    if view.last_trick:
        _last_trick(view, builder)
    if not builder.playing:
        builder.show("trick", *([] if view.count("trick") else ["minor"]))
        return
    if view.passing:
        builder.note(tr(_PASSING[view.passing]), "key")
    elif view.last_trick and not view.count("trick"):
        builder.show("trick", "minor")
    else:
        played = view.count("trick")
        slots = [
            Slot(int(at < played), player_name(seat), mark="active" if at == played else None)
            for at, seat in enumerate(view.order)
        ]
        builder.show("trick", slots=slots)
    builder.note(tr("Hearts are broken.") if view.hearts_broken else tr("Aces are high."))
    for seat, penalty in zip(view.order, view.penalties, strict=True):
        if view.count(("passed", seat)):
            builder.note(tr("Has passed"), seat=seat)
        if penalty:
            builder.note(trn("Took {count} point", "Took {count} points", penalty), seat=seat)


def _last_trick(view: View, builder: LayoutBuilder) -> None:
    """It lies as it was played until the next is led, and is then pushed aside."""
    cards, taker = view.last_trick, view.order[0]
    builder.move(("taken", taker), "last_trick", cards)
    builder.show("last_trick", label=tr("Last trick"), note=tr("to {name}", name=player_name(taker)))
    if view.count("trick"):
        builder.show("last_trick", style="fan")
        return
    best = winning_card(cards)
    players = [view.order[at - cards.index(best)] for at in range(len(cards))]
    builder.show("last_trick", slots=[Slot(1, player_name(seat)) for seat in players])
    builder.mark_cards("active", [best])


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
