"""How the drinking game lies on the table, and how it is explained."""

from collections.abc import Iterator

from croupier_engine.cards.standard import rank_of
from croupier_engine.games.good_bad_ugly.state import Rules
from croupier_engine.games.good_bad_ugly.view import Bus, Question, View
from croupier_engine.language.translator import player_name, tr, tr_later
from croupier_engine.language.units import drinks
from croupier_engine.language.words import Rank, ace_rule
from croupier_engine.layout.builder import LayoutBuilder

_PILES = {
    "good": ("green", tr_later("give a drink")),
    "bad": ("red", tr_later("drink")),
    "ugly": ("purple", tr_later("pass the card")),
}


def lay_out(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    _piles(view, builder)
    if view.bus:
        _bus(view.bus, builder)
    else:
        builder.show("discards", "minor")
    if view.question:
        _question(rules, view.question, builder)
    for debt in view.debts:
        text = tr("Must pass") if debt.cards else tr("Gives {count}", count=debt.drinks)
        builder.note(text, "key", seat=debt.seat)
        builder.mark_cards("active", debt.cards or ())
    if builder.dealer is not None:
        builder.note(tr("Does not drink"), seat=builder.dealer)


def how_to_play(rules: Rules) -> Iterator[str]:
    yield tr(
        "Answer four questions about your next card. If you are wrong you drink the stake, and if you are"
        " right you give it out."
    )
    yield tr(
        "Then three piles are turned. If you hold the same rank, the Good lets you give a drink, the Bad"
        " makes you drink, and the Ugly makes you pass the card on."
    )
    yield tr(
        "Whoever has most cards rides the bus, guessing higher or lower to its end. A miss costs drinks and"
        " starts it again. Those who tie for the most cards each draw one, and the highest rides."
    )
    yield _comparing(rules)


def _piles(view: View, builder: LayoutBuilder) -> None:
    if not view.piles:
        for name in _PILES:
            builder.show(f"{name}_pile", "minor")
    for pile in view.piles:
        place, (colour, effect) = f"{pile.pile}_pile", _PILES[pile.pile]
        builder.move("piles", place, pile.face_down)
        builder.show(place, colour, note=tr(effect))
        if view.last_flip and view.last_flip in pile.turned:
            builder.show(place, "active")
            builder.mark_cards("active", [view.last_flip])
        if pile.pile == view.next_pile:
            builder.show(place, "next")


def _bus(bus: Bus, builder: LayoutBuilder) -> None:
    builder.show("deck", "minor")
    builder.mark_cards("active", bus.cards[-1:])
    builder.note(tr("On the bus"), "key", seat=bus.rider)
    if bus.draw_offs:
        (drawn,) = (it.cards[0] for it in bus.draw_offs[-1].draws if it.seat == bus.rider)
        text = tr(
            "{names} tied for the most cards. {name} drew highest, with {rank:a}.",
            names=[player_name(it.seat) for it in bus.draw_offs[0].draws],
            name=player_name(bus.rider),
            rank=Rank(rank_of(drawn)),
        )
        builder.note(text)


def _question(rules: Rules, question: Question, builder: LayoutBuilder) -> None:
    builder.note(question.prompt, "key")
    stake = tr("At stake: {drinks}.", drinks=drinks(question.stake))
    builder.note(stake if question.topic in ("colour", "suit") else f"{stake} {_comparing(rules)}")


def _comparing(rules: Rules) -> str:
    ties = tr("Ties lose double.") if rules.ties == "double" else tr("Ties lose.")
    return f"{ace_rule(rules.ace)} {ties}"
