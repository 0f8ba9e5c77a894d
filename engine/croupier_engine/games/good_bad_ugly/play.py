"""The order of the three phases."""

from collections.abc import Mapping

from msgspec.structs import replace

from croupier_engine.games.good_bad_ugly import bus, debts, piles, questions
from croupier_engine.games.good_bad_ugly.state import Holding, Rules, State
from croupier_engine.moves import Action, Flip, Guess, Move
from croupier_engine.play import Play, hand_of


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
        return [Action(action="flip", prompt=f"Turn the next {pile} card")]
    return [Action(action="deal", prompt="Deal the piles" if state.phase == "questions" else "Deal the bus")]


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    match move, offer.seat:
        case Guess(), _ if state.ride:
            return bus.guess(play, state, state.ride, move.guess)
        case Guess(), int(seat):
            return questions.answer(play, state, seat, move.guess)
        case debts.GiveDrinks(), int(seat):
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
        play.move(hand_of(seat), "discards", f"{play.names[seat]}'s hand is out of play.", up=cards)
    hands = tuple(hand for hand in state.hands if hand.seat != seat)
    if state.ride and state.ride.rider == seat:
        play.end("rider_left", "the rider has left")
    elif not state.ride and len(hands) < 2:
        play.end_short_handed()
    return replace(debts.forgiven(state, seat), hands=hands, discards=state.discards + cards)
