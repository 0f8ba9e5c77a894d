"""Phase 1: four questions each, and a card for every answer."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from croupier_engine.cards import SUITS, suit_of, value_of
from croupier_engine.events import Guessed
from croupier_engine.games.good_bad_ugly.debts import owe
from croupier_engine.games.good_bad_ugly.state import Debt, Holding, Rules, State
from croupier_engine.moves import Action
from croupier_engine.play import Play, hand_of
from croupier_engine.words import face

Topic = Literal["colour", "higher_or_lower", "between_or_outside", "suit"]


class Ask(NamedTuple):
    topic: Topic
    stake: int
    choices: tuple[str, ...]
    prompt: str

    def offer(self, seat: int, against: Sequence[str]) -> Action:
        prompt = self.prompt.format(*map(face, against))
        return Action(action="guess", seat=seat, prompt=prompt, choices=self.choices)


HIGHER_OR_LOWER = Ask("higher_or_lower", 2, ("higher", "lower"), "Higher or lower than {0}?")
QUESTIONS = (
    Ask("colour", 1, ("red", "black"), "Red or black?"),
    HIGHER_OR_LOWER,
    Ask("between_or_outside", 3, ("between", "outside"), "Between {0} and {1}, or outside?"),
    Ask("suit", 4, tuple(SUITS.values()), "Which suit?"),
)


def asked(state: State) -> Holding | None:
    """Who answers next: everyone answers a question before the next is asked."""
    if state.phase != "questions" or not state.hands:
        return None
    hand = min(state.hands, key=lambda hand: len(hand.cards))
    return hand if len(hand.cards) < len(QUESTIONS) else None


def truth(rules: Rules, topic: Topic, against: Sequence[str], card: str) -> str | None:
    """The right answer. An equal rank has none."""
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
    """Announces a guess, and returns how many times the stake it costs."""
    verdict = "right" if guess == answer else "wrong" if answer else "the same rank, so wrong"
    play.say(Guessed(seat, guess, right=guess == answer), f"{play.names[seat]} says {guess}: {verdict}.")
    if guess == answer:
        return 0
    return 2 if answer is None and play.rules.ties == "double" else 1


def answer(play: Play[Rules], state: State, seat: int, guess: str) -> State:
    held, card = state.cards_of(seat), state.deck[0]
    question = QUESTIONS[len(held)]
    times = judge(play, seat, guess, truth(play.rules, question.topic, held, card))
    play.move("deck", hand_of(seat), f"{play.names[seat]} gets {face(card)}.", up=[card])
    state = replace(state.holding(seat, (*held, card)), deck=state.deck[1:])
    if not times:
        return owe(play, state, Debt(seat, drinks=question.stake))
    play.drink(seat, times * question.stake)
    return state
