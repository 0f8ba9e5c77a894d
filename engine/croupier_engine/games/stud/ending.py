"""The showdown and the payout."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from croupier_engine.cards.standard import seniority
from croupier_engine.games.stud import dealing
from croupier_engine.games.stud.rules import Rules
from croupier_engine.games.stud.state import State
from croupier_engine.language.translator import tr
from croupier_engine.play import Play
from croupier_engine.poker import showdown
from croupier_engine.poker.hands import Strength, strength


def finish(play: Play[Rules], state: State) -> State:
    strengths = {hand.seat: strength(hand.cards, state.wild) for hand in state.live}
    if len(strengths) > 1:
        state = _show_down(play, state, strengths)
    if strengths:
        showdown.end(play, state.betting.live)
    else:
        play.end("all_killed", tr("the Ugly killed every hand"))
    betting, paid = showdown.pay(
        play, state.betting, lambda contenders: _winners(state, contenders, strengths)
    )
    return replace(state, betting=betting, paid=paid)


def _show_down(play: Play[Rules], state: State, strengths: Mapping[int, Strength]) -> State:
    mucked = showdown.beaten(state.betting, strengths) if play.rules.muck_beaten_hands else []
    for hand in state.in_showing_order:
        if hand.seat in mucked:
            state = dealing.throw_in(play, state, hand, "mucked")
        else:
            down = () if state.shown else hand.down
            showdown.show(play, hand.seat, down, strengths[hand.seat], hand.cards, state.wild)
    return replace(state, shown=True)


def abandon(play: Play[Rules], state: State) -> State:
    step = state.step + bool(state.betting.to_act)  # a betting round that is cut short is still the latest
    return replace(state, step=step, betting=showdown.refund(play, state.betting))


def _winners(state: State, contenders: Sequence[int], shown: Mapping[int, Strength]) -> Sequence[int]:
    """The seats that share a pot, in the order in which they get odd chips."""
    best = showdown.best(contenders, shown)
    hands = [hand for hand in state.live if hand.seat in best]
    if len(hands) < 2:
        return best  # one seat, or those whom the Ugly killed together, from the dealer's left
    hands.sort(key=lambda hand: max(map(seniority, hand.cards)), reverse=True)
    return [hand.seat for hand in hands]
