"""How Fuck the Dealer lies on the table, and how it is explained."""

from collections.abc import Iterator

from msgspec import UNSET

from croupier_engine.cards.places import hand_of
from croupier_engine.cards.standard import VALUES, value_of
from croupier_engine.games.fuck_the_dealer.state import Rules
from croupier_engine.games.fuck_the_dealer.view import View
from croupier_engine.language.translator import tr
from croupier_engine.language.words import ace_rule
from croupier_engine.layout.builder import LayoutBuilder
from croupier_engine.layout.shapes import Slot


def lay_out(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    if builder.dealer is not None:
        builder.show(hand_of(builder.dealer), "middle", label=tr("Dealer's card"))
        if not (builder.playing or view.dealer_has_card):
            builder.show(hand_of(builder.dealer), "minor")
    ruled_out = _ruled_out(view) if builder.playing else []
    slots = [
        Slot(len(it.cards), it.rank, mark="ruled_out" if it.rank in ruled_out else None) for it in view.row
    ]
    builder.show("row", slots=slots)
    builder.sort("row", lambda card: value_of(card, rules.ace))
    builder.mark_cards("active", [view.last_card] if view.last_card else [])
    builder.counter(
        "stumps", tr("Stumps"), tr("{count} of {needed}", count=view.stumps, needed=view.stumps_needed)
    )
    if not builder.playing:
        return
    builder.note(tr("Guessing"), seat=view.guesser)
    if view.hint == "higher":
        builder.note(tr("Higher than {rank}", rank=view.first_guess), "key")
    elif view.hint:
        builder.note(tr("Lower than {rank}", rank=view.first_guess), "key")
    else:
        builder.note(_dealers_drinks(rules))
    builder.note(_values(rules))


def how_to_play(rules: Rules) -> Iterator[str]:
    yield tr(
        "Guess the rank of the dealer's card. After a wrong guess you are told higher or lower, and guess"
        " once more."
    )
    yield _values(rules)
    yield _dealers_drinks(rules)
    yield tr(
        "Two wrong guesses are a stump, and you drink the difference. With enough stumps the dealer passes"
        " the deck on."
    )


def _ruled_out(view: View) -> list[str]:
    if not (view.hint and view.first_guess):
        return []
    ranks = [it.rank for it in view.row]
    at = ranks.index(view.first_guess)
    return ranks[: at + 1] if view.hint == "higher" else ranks[at:]


def _values(rules: Rules) -> str:
    courts = [
        f"{rank}\N{NO-BREAK SPACE}{value}" for rank, value in VALUES[rules.ace].items() if rank.isalpha()
    ]
    return tr("{aces} Cards count {values}.", aces=ace_rule(rules.ace), values=courts)


def _dealers_drinks(rules: Rules) -> str:
    return tr(
        "The dealer drinks {first} for a right first guess, and {second} for a second.",
        first=tr("twice the card") if rules.first_guess_drinks is UNSET else rules.first_guess_drinks,
        second=tr("the card's value") if rules.second_guess_drinks is UNSET else rules.second_guess_drinks,
    )
