"""The showdown and the payout."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from croupier_engine.cards.standard import seniority
from croupier_engine.games.stud.rules import Rules
from croupier_engine.games.stud.state import State
from croupier_engine.language.translator import tr
from croupier_engine.play import Play
from croupier_engine.poker import showdown
from croupier_engine.poker.hands import Strength


def finish(play: Play[Rules], state: State) -> State:
    live = state.live
    shown = {
        hand.seat: showdown.show(play, hand.seat, hand.down, hand.cards, state.wild)
        for hand in (live if len(live) > 1 else ())
    }
    if live:
        showdown.end(play, state.betting.live)
    else:
        play.end("all_killed", tr("the Ugly killed every hand"))
    betting, paid = showdown.pay(play, state.betting, lambda contenders: _winners(state, contenders, shown))
    return replace(state, betting=betting, paid=paid, shown=len(live) > 1)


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
