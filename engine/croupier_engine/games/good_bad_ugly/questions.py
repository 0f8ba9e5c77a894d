"""Phase 1: four questions each, and a card for every answer."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from croupier_engine.cards.places import hand_of
from croupier_engine.cards.standard import SUITS, suit_of, value_of
from croupier_engine.events import Guessed
from croupier_engine.games.good_bad_ugly.debts import owe
from croupier_engine.games.good_bad_ugly.state import Debt, Holding, Rules, State
from croupier_engine.inputs import shown
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.language.words import face
from croupier_engine.moves import Action, Guess
from croupier_engine.play import Play

Topic = Literal["colour", "higher_or_lower", "between_or_outside", "suit"]


class Ask(NamedTuple):
    topic: Topic
    stake: int
    choices: tuple[str, ...]
    prompt: str

    def offer(self, seat: int, against: Sequence[str]) -> Action:
        cards = dict(zip(("card", "other"), map(face, against), strict=False))
        return Guess.offer(seat, tr(self.prompt, **cards), self.choices)


HIGHER_OR_LOWER = Ask("higher_or_lower", 2, ("higher", "lower"), tr_later("Higher or lower than {card}?"))
QUESTIONS = (
    Ask("colour", 1, ("red", "black"), tr_later("Red or black?")),
    HIGHER_OR_LOWER,
    Ask("between_or_outside", 3, ("between", "outside"), tr_later("Between {card} and {other}, or outside?")),
    Ask("suit", 4, tuple(SUITS.values()), tr_later("Which suit?")),
)


def asked(state: State) -> Holding | None:
    """Who answers next: everyone answers a question before the next is asked."""
    if state.phase != "questions" or not state.hands:
        return None
    hand = min(state.hands, key=lambda hand: len(hand.cards))
    return hand if len(hand.cards) < len(QUESTIONS) else None


def truth(rules: Rules, topic: Topic, against: Sequence[str], card: str) -> str | None:
    """The right answer for that card. It is None for an equal rank, where every answer is wrong."""
    if topic == "colour":
        return "red" if suit_of(card) in "DH" else "black"
    if topic == "suit":
        return SUITS[suit_of(card)]
    value, others = value_of(card, rules.ace), [value_of(other, rules.ace) for other in against]
    if value in others:
        return None
    if topic == "higher_or_lower":
        return "higher" if value > others[0] else "lower"
    return "between" if min(others) < value < max(others) else "outside"


def judge(play: Play[Rules], seat: int, guess: str, answer: str | None) -> int:
    """Announces a guess, and returns its penalty as a multiple of the stake: 0 if it was right."""
    said = {"name": play.names[seat], "guess": shown(guess)}
    if guess == answer:
        text = tr("{name} says {guess}: right.", **said)
    elif answer:
        text = tr("{name} says {guess}: wrong.", **said)
    else:
        text = tr("{name} says {guess}: the same rank, so wrong.", **said)
    play.say(Guessed(seat, guess, right=guess == answer), text, "key")
    if guess == answer:
        return 0
    return 2 if answer is None and play.rules.ties == "double" else 1


def answer(play: Play[Rules], state: State, seat: int, guess: str) -> State:
    held, card = state.cards_of(seat), state.deck[0]
    question = QUESTIONS[len(held)]
    times = judge(play, seat, guess, truth(play.rules, question.topic, held, card))
    play.move(
        "deck",
        hand_of(seat),
        tr("{name} gets {card}.", name=play.names[seat], card=face(card)),
        up=[card],
        level="key",
    )
    state = replace(state.holding(seat, (*held, card)), deck=state.deck[1:])
    if not times:
        return owe(play, state, Debt(seat, drinks=question.stake))
    play.drink(seat, times * question.stake)
    return state
