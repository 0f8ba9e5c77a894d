"""Walks a hand through its schedule."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from croupier_engine.cards.standard import seniority
from croupier_engine.games.stud import dealing, ending
from croupier_engine.games.stud.rules import BET, FLIP, Rules, limits, schedule
from croupier_engine.games.stud.state import ROLES, Hand, State
from croupier_engine.language.translator import tr, tr_later
from croupier_engine.moves import Action, Move
from croupier_engine.play import Play
from croupier_engine.poker import forced_bets, wagers
from croupier_engine.poker.bets import Fold
from croupier_engine.poker.betting import bring_in, open_round
from croupier_engine.poker.hands import strength

_TURNS = (tr_later("Turn the Good"), tr_later("Turn the Bad"), tr_later("Turn the Ugly"))


def start(play: Play[Rules], chips: Mapping[int, int]) -> State:
    betting = forced_bets.take_antes(play, chips, play.rules.ante, quietly=True)
    deck, laid = play.shuffle(), len(ROLES) if play.rules.table_cards else 0
    if laid:
        play.move("deck", "table_cards", tr("The Good, the Bad and the Ugly are laid face down."), down=laid)
    state = State(tuple(map(Hand, chips)), betting, deck=deck[laid:], table_cards=deck[:laid])
    return _step_done(play, dealing.deal_street(play, state, schedule(play.rules)[0]))


def offers(rules: Rules, state: State) -> Sequence[Action]:
    step = schedule(rules)[state.step]
    if step == BET:
        return wagers.offers(state.betting, limits(rules, state.step))
    if step == FLIP:
        return [Action(action="flip", prompt=tr(_TURNS[state.flips]))]
    return [Action(action="deal", prompt=tr("Deal the next street"))]


def apply(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    step = schedule(play.rules)[state.step]
    if step == FLIP:
        return _step_done(play, dealing.flip(play, state))
    if step != BET:
        return _step_done(play, dealing.deal_street(play, state, step))
    if isinstance(move, Fold):
        folding = [hand for hand in state.live if hand.seat == offer.seat]
        return _go_on(play, dealing.fold(play, state, folding, "folded"))
    betting = wagers.act(play, state.betting, limits(play.rules, state.step), offer, move)
    return _go_on(play, replace(state, betting=betting))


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
    return _go_on(play, _open_betting(play, state) if steps[state.step] == BET else state)


def _open_betting(play: Play[Rules], state: State) -> State:
    """The lowest card showing posts a bring-in. Without one, the best hand showing is first."""
    number = schedule(play.rules)[: state.step + 1].count(BET)
    forced = play.rules.bring_in if number == 1 else 0
    if forced:
        first = min(state.live, key=lambda hand: seniority(hand.up[0]))
    else:
        first = max(state.live, key=lambda hand: strength(hand.up, state.wild))
    betting = open_round(state.betting, first.seat)
    if betting.to_act:
        wagers.announce_opening(play, betting, number)
        betting = wagers.wagered(play, "bring_in", betting, bring_in(betting, forced)) if forced else betting
    return replace(state, betting=betting)


def _go_on(play: Play[Rules], state: State) -> State:
    """Closes a betting round that waits for nobody, and ends a hand that has no contest left."""
    if schedule(play.rules)[state.step] != BET:
        return ending.finish(play, state) if len(state.live) < 2 else dealing.turn_up(play, state)
    if state.betting.to_act:
        return state
    return _step_done(play, replace(state, betting=wagers.close_round(play, state.betting)))
