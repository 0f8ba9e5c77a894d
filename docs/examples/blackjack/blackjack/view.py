"""What everyone sees, besides the cards."""

from typing import Annotated

from croupier_engine import CardView, LayoutBuilder, hand_of, player_name, tr

from .counting import total
from .model import Hand, Rules, State


class View(CardView, frozen=True):
    """A round of Blackjack, as everyone sees it."""

    hands: Annotated[tuple[Hand, ...], "In playing order. The first that is not done is being played."]
    house_total: Annotated[int, "What the house's face-up cards are worth."]


def view(rules: Rules, state: State, playing: bool) -> View:
    return View(hands=state.hands, house_total=total(state.cards("house")))


def describe(rules: Rules, view: View) -> list[str]:
    lines = [line(hand) for hand in view.hands if hand.bet]
    return [*lines, tr("The house shows {total}.", total=view.house_total)] if view.house_total else lines


def line(hand: Hand) -> str:
    name = player_name(hand.seat)
    if not hand.total:
        return tr("{name} has bet {bet}.", name=name, bet=hand.bet)
    return tr("{name} has {total}, with a bet of {bet}.", name=name, total=hand.total, bet=hand.bet)


def layout(rules: Rules, view: View, builder: LayoutBuilder) -> None:
    builder.move("hole", "house", view.count("hole"))
    builder.show("house", note=str(view.house_total or ""))
    builder.show("discards", "minor")
    in_play = next((hand for hand in view.hands if not hand.done), None)
    for hand in view.hands:
        if builder.playing:
            bets = sum(other.bet for other in view.hands if other.seat == hand.seat)
            builder.show(hand_of(hand.seat), chips=bets)
        if hand.total:
            total = tr("Bust") if hand.total > 21 else str(hand.total)
            builder.note(total, "key" if hand == in_play else "normal", seat=hand.seat)
        if hand.won is not None:
            builder.note(f"{hand.won:+}" if hand.won else tr("Push"), "key", seat=hand.seat)
