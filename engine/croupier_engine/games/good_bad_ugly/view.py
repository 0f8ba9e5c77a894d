"""What everyone sees of the drinking game. No seat has secrets."""

from collections.abc import Iterator
from typing import Annotated

from croupier_engine.games.good_bad_ugly import piles, questions
from croupier_engine.games.good_bad_ugly.piles import PileName
from croupier_engine.games.good_bad_ugly.state import Debt, Holding, Phase, Ride, Rules, State
from croupier_engine.language.translator import joined, player_name, tr, trn
from croupier_engine.language.words import faces
from croupier_engine.shapes import Shape


class Question(Shape, frozen=True):
    """The question that is being asked."""

    seat: Annotated[int, "Who is asked."]
    topic: Annotated[
        questions.Topic,
        "The next card's `colour` or `suit`, or how it compares with one card (`higher_or_lower`) or with"
        " two (`between_or_outside`).",
    ]
    prompt: Annotated[str, "The question in words."]
    stake: Annotated[int, "The drinks taken for a wrong answer and, before the bus, given for a right one."]


class Pile(Shape, frozen=True):
    """One of the three piles."""

    pile: Annotated[PileName, "A match on `good` gives, on `bad` drinks and on `ugly` passes."]
    face_down: Annotated[int, "How many cards are still to be turned."]
    turned: Annotated[tuple[str, ...], "Its face-up cards, oldest first."]


class DrawOff(Shape, frozen=True):
    """One draw among those who tied for the bus."""

    draws: Annotated[tuple[Holding, ...], "The card that each of them drew."]


class Bus(Shape, frozen=True):
    """The last phase's row of cards."""

    rider: Annotated[int, "Who rides."]
    cards: Annotated[tuple[str, ...], "The face-up cards: the first, then each turned in this attempt."]
    face_down: Annotated[int, "How many cards lie face down after them."]
    draw_offs: Annotated[list[DrawOff], "How a tie for the most cards was broken. Empty if there was none."]


class View(Shape, frozen=True):
    """A round of the drinking game, as everyone sees it."""

    phase: Annotated[Phase, "First the `questions`, then the `piles`, then the `bus`."]
    hands: Annotated[tuple[Holding, ...], "Each player's cards, in playing order. Empty hands on the bus."]
    cards_left: Annotated[int, "The cards in the deck, which on the bus is the stock."]
    debts: Annotated[tuple[Debt, ...], "Who owes what. They may settle in any order."]
    piles: Annotated[list[Pile], "The three piles, during that phase."]
    discards: Annotated[tuple[str, ...], "Cards out of play: a leaver's, or those taken off the bus."]
    question: Annotated[Question | None, "The current question, on the bus too."] = None
    next_pile: Annotated[PileName | None, "What is turned next: `good`, `bad` or `ugly`."] = None
    last_flip: Annotated[str | None, "The pile card most recently turned."] = None
    bus: Annotated[Bus | None, "The bus, once it is dealt."] = None


def view(rules: Rules, state: State, playing: bool) -> View:
    dealt = piles.PILES if state.piles else ()
    return View(
        phase=state.phase,
        hands=state.hands,
        cards_left=len(state.deck),
        debts=state.debts if playing else (),
        piles=[Pile(pile, piles.face_down(state, pile), piles.turned(state, pile)) for pile in dealt],
        discards=state.discards,
        question=_question(state) if playing and not state.debts else None,
        next_pile=piles.next_pile(state) if playing else None,
        last_flip=state.piles[state.flips - 1] if state.flips else None,
        bus=_bus(state.ride) if state.ride else None,
    )


def describe(rules: Rules, view: View) -> Iterator[str]:
    if bus := view.bus:
        yield trn(
            "{name} is on the bus at {cards}, with {count} card to go.",
            "{name} is on the bus at {cards}, with {count} cards to go.",
            bus.face_down,
            name=player_name(bus.rider),
            cards=faces(bus.cards),
        )
    held = [hand for hand in view.hands if hand.cards]
    if hands := [tr("{name} has {cards}", name=player_name(it.seat), cards=faces(it.cards)) for it in held]:
        yield joined(hands) + "."
    if left := sum(pile.face_down for pile in view.piles):
        yield trn("{count} card is left in the piles.", "{count} cards are left in the piles.", left)


def _question(state: State) -> Question | None:
    if ride := state.ride:
        ask, seat, against, stake = questions.HIGHER_OR_LOWER, ride.rider, ride.up[-1:], len(ride.up)
    elif hand := questions.asked(state):
        ask, seat, against = questions.QUESTIONS[len(hand.cards)], hand.seat, hand.cards
        stake = ask.stake
    else:
        return None
    return Question(seat, ask.topic, ask.offer(seat, against).prompt, stake)


def _bus(ride: Ride) -> Bus:
    return Bus(ride.rider, ride.up, len(ride.down), [DrawOff(draws) for draws in ride.draws])
