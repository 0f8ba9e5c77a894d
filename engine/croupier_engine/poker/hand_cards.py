"""Announces a hand's cards being dealt, turned up, and thrown into the muck."""

from collections.abc import Mapping, Sequence

from croupier_engine.cards.places import Place, hand_of
from croupier_engine.language.translator import joined, player_name, tr, tr_later, trn
from croupier_engine.language.words import faces
from croupier_engine.play import AnyPlay
from croupier_engine.poker.poker_events import Folded, Out

PLACES = {"muck": Place("Muck", "nobody", "the hands that were thrown in", "pile", marks=("minor",))}
_OUT = {
    "folded": tr_later("{name} folds."),
    "left": tr_later("{name} is out of the hand."),
    "mucked": tr_later("{name} is beaten, and mucks."),
}


def deal_down(play: AnyPlay, seat: int) -> None:
    play.move("deck", hand_of(seat), tr("{name} gets a card face down.", name=play.names[seat]), down=1)


def turn_up(play: AnyPlay, seat: int, cards: Sequence[str]) -> None:
    if cards:
        text = tr("{name} turns up {cards}.", name=play.names[seat], cards=faces(cards))
        play.move(hand_of(seat), hand_of(seat), text, up=cards)


def throw_in(play: AnyPlay, seat: int, why: Out, up: tuple[str, ...], down: int, text: str = "") -> None:
    """Announces that a seat is out. Pass `text` if a rule of its game has killed it."""
    name = play.names[seat]
    play.say(Folded(seat, why), text or tr(_OUT[why], name=name), "key" if text else "normal")
    text = trn("{name} throws in {count} card.", "{name} throws in {count} cards.", len(up) + down, name=name)
    play.move(hand_of(seat), "muck", text, up=up, down=down, level="minor")


def in_words(showing: Mapping[int, Sequence[str]]) -> str:
    """Who shows which cards, as one line for a chat."""
    hands = [
        tr("{name} shows {cards}", name=player_name(seat), cards=faces(it)) for seat, it in showing.items()
    ]
    return joined(hands) + "."
