"""Announces cards being dealt to a hand, and a hand being thrown into the muck."""

from croupier_engine.cards.places import Place, hand_of
from croupier_engine.language.translator import tr, trn
from croupier_engine.play import AnyPlay
from croupier_engine.poker.poker_events import Folded, Out

PLACES = {"muck": Place("Muck", "nobody", "the hands that were thrown in", "pile", marks=("minor",))}


def deal_down(play: AnyPlay, seat: int) -> None:
    play.move("deck", hand_of(seat), tr("{name} gets a card face down.", name=play.names[seat]), down=1)


def throw_in(play: AnyPlay, seat: int, why: Out, up: tuple[str, ...], down: int, text: str = "") -> None:
    """Announces that a seat is out. Pass `text` if it is out for a reason other than folding or leaving."""
    name = play.names[seat]
    usual = tr("{name} folds.", name=name) if why == "folded" else tr("{name} is out of the hand.", name=name)
    play.say(Folded(seat, why), text or usual, "key" if text else "normal")
    text = trn("{name} throws in {count} card.", "{name} throws in {count} cards.", len(up) + down, name=name)
    play.move(hand_of(seat), "muck", text, up=up, down=down, level="minor")
