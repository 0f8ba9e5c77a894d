"""The game's hooks, which pass each move to the current phase: the questions, the piles or the bus."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from croupier_engine.cards.places import Lying, hand_of
from croupier_engine.games.good_bad_ugly import bus, debts, piles, questions
from croupier_engine.games.good_bad_ugly.state import Holding, Rules, State
from croupier_engine.language.translator import tr
from croupier_engine.moves import Action, Flip, GiveDrinks, Guess, Move
from croupier_engine.play import Play


def start(play: Play[Rules], players: Mapping[int, int]) -> State:
    return State(hands=tuple(Holding(seat, ()) for seat in players), deck=play.shuffle())


def offers(rules: Rules, state: State) -> list[Action]:
    if state.debts:
        return [debts.offer(state, debt) for debt in state.debts]
    if state.ride:
        return [questions.HIGHER_OR_LOWER.offer(state.ride.rider, state.ride.up[-1:])]
    if hand := questions.asked(state):
        return [questions.QUESTIONS[len(hand.cards)].offer(hand.seat, hand.cards)]
    if pile := piles.next_pile(state):
        return [Action(action="flip", prompt=tr(piles.TEXTS[pile].prompt))]
    return [
        Action(
            action="deal", prompt=tr("Deal the piles") if state.phase == "questions" else tr("Deal the bus")
        )
    ]


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    match move, offer.seat:
        case Guess(), _ if state.ride:
            return bus.guess(play, state, state.ride, move.guess)
        case Guess(), int(seat):
            return questions.answer(play, state, seat, move.guess)
        case GiveDrinks(), int(seat):
            return debts.give(play, state, seat, move)
        case debts.PassCard(), int(seat):
            return debts.pass_card(play, state, seat, move)
        case Flip(), _:
            return piles.flip(play, state)
    return piles.deal(play, state) if state.phase == "questions" else bus.board(play, state)


def leave(play: Play[Rules], state: State, seat: int) -> State:
    if seat == play.dealer:
        play.pass_deck(None)
        return state
    if cards := state.cards_of(seat):
        play.move(
            hand_of(seat), "discards", tr("{name}'s hand is out of play.", name=play.names[seat]), up=cards
        )
    hands = tuple(hand for hand in state.hands if hand.seat != seat)
    if state.ride and state.ride.rider == seat:
        play.end("rider_left", tr("the rider has left"))
    elif not state.ride and len(hands) < 2:
        play.end_short_handed()
    return replace(debts.forgiven(state, seat), hands=hands, discards=state.discards + cards)


def whereabouts(state: State, dealer: int | None) -> Iterator[Lying]:
    yield Lying("deck", state.deck, "nobody")
    yield Lying("discards", state.discards)
    yield from (Lying(hand_of(hand.seat), hand.cards) for hand in state.hands)
    yield Lying("piles", state.piles[state.flips :], "nobody")
    yield from (Lying(f"{pile}_pile", piles.turned(state, pile)) for pile in piles.PILES)
    if ride := state.ride:
        yield Lying("bus", ride.up)
        yield Lying("bus", ride.down, "nobody")
        yield from (Lying(None, drawn.cards) for draw in ride.draws for drawn in draw)
