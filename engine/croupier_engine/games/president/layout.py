"""How President lies on the table, and how it is explained."""

from collections.abc import Iterator

from croupier_engine import LayoutBuilder, faces, player_name, tr
from croupier_engine.games.president.state import Rules
from croupier_engine.games.president.view import View


def lay_out(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    builder.mark_cards("active", view.to_beat)
    if builder.playing:
        if view.on_top is not None and view.to_beat:
            builder.note(
                tr("Beat {name}'s {cards}.", name=player_name(view.on_top), cards=faces(view.to_beat)), "key"
            )
        elif not view.debts:
            builder.note(tr("Any set may be led."), "key")
        builder.note(_ranks(rules))
        for debt in view.debts:
            builder.note(tr("Gives back {count}", count=debt.count), "key", seat=debt.seat)
    for place, seat in enumerate(view.finished, 1):
        builder.note(tr("President") if place == 1 else tr("Place {number}", number=place), "key", seat=seat)
    if view.finished:
        builder.mark_seat(view.finished[0], "won")


def how_to_play(rules: Rules) -> Iterator[str]:
    yield tr(
        "Lead one card, or several of a rank. The others beat it with as many of a higher rank, or pass. When"
        " nobody beats a set, whoever played it leads again."
    )
    yield _ranks(rules)
    yield tr("The first to run out of cards is the president.")
    if rules.last_drinks:
        yield tr("The last drinks {count}.", count=rules.last_drinks)
    if rules.tribute:
        yield tr("In the next round, the last gives the president their best cards, and gets as many back.")


def _ranks(rules: Rules) -> str:
    return tr("Twos are highest, then aces.") if rules.twos_high else tr("Aces are highest, and twos lowest.")
