"""Walks a hand through its schedule."""

from collections.abc import Mapping

from msgspec.structs import replace

from croupier_engine.games.stud import dealing, ending, wagers
from croupier_engine.games.stud.moves import Fold
from croupier_engine.games.stud.rules import BET, FLIP, Rules, schedule
from croupier_engine.games.stud.state import ROLES, Hand, State
from croupier_engine.moves import Action, Move
from croupier_engine.play import Play


def start(play: Play[Rules], chips: Mapping[int, int]) -> State:
    betting = wagers.take_antes(play, chips)
    deck, laid = play.shuffle(), len(ROLES) if play.rules.table_cards else 0
    if laid:
        play.move("deck", "table_cards", "The Good, the Bad and the Ugly are laid face down.", down=laid)
    state = State(tuple(map(Hand, chips)), betting, deck=deck[laid:], table_cards=deck[:laid])
    return _step_done(play, dealing.deal_street(play, state, schedule(play.rules)[0]))


def offers(rules: Rules, state: State) -> list[Action]:
    step = schedule(rules)[state.step]
    if step == BET:
        return wagers.offers(rules, state)
    if step == FLIP:
        return [Action(action="flip", prompt=f"Turn the {ROLES[state.flips].title()}")]
    return [Action(action="deal", prompt="Deal the next street")]


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    step = schedule(play.rules)[state.step]
    if step == FLIP:
        return _step_done(play, dealing.flip(play, state))
    if step != BET:
        return _step_done(play, dealing.deal_street(play, state, step))
    if isinstance(move, Fold):
        folding = [hand for hand in state.live if hand.seat == offer.seat]
        return _go_on(play, dealing.fold(play, state, folding, "folded"))
    return _go_on(play, wagers.act(play, state, offer, move))


def leave(play: Play[Rules], state: State, seat: int) -> State:
    hand = state.hand_of(seat)
    if hand and state.betting.of(seat).stack:
        state = _go_on(play, dealing.fold(play, state, [hand], "left"))
    if seat == play.dealer and not play.ending:
        play.pass_deck(None)
    return state


def _step_done(play: Play[Rules], state: State) -> State:
    state, steps = replace(state, step=state.step + 1), schedule(play.rules)
    if state.step == len(steps) or len(state.live) < 2:
        return ending.finish(play, state)
    return _go_on(play, wagers.open_round(play, state)) if steps[state.step] == BET else state


def _go_on(play: Play[Rules], state: State) -> State:
    """Closes a betting round that waits for nobody, and ends a hand that has no contest left."""
    if schedule(play.rules)[state.step] == BET:
        return state if state.betting.to_act else _step_done(play, wagers.close_round(play, state))
    return ending.finish(play, state) if len(state.live) < 2 else state
