"""Antes and betting rounds: poker's betting, with stud's openers and its announcements."""

from collections.abc import Mapping

from msgspec.structs import replace

from croupier_engine.cards import seniority
from croupier_engine.games.stud.events import BettingOpened, Checked, ChipsReturned, Wager, Wagered
from croupier_engine.games.stud.moves import Bet
from croupier_engine.games.stud.rules import BET, Rules, limits, schedule
from croupier_engine.games.stud.state import State
from croupier_engine.moves import Action, Move
from croupier_engine.play import Play
from croupier_engine.poker import betting
from croupier_engine.poker.betting import Betting, Bettor
from croupier_engine.poker.hands import strength
from croupier_engine.words import counted

_VERBS: dict[Wager, str] = {
    "ante": "antes",
    "bring_in": "brings it in for",
    "bet": "bets",
    "raise": "raises to",
    "call": "calls",
}


def take_antes(play: Play[Rules], chips: Mapping[int, int]) -> Betting:
    bettors = []
    for seat, stack in chips.items():
        ante = min(play.rules.ante, stack)
        bettors.append(Bettor(seat, stack - ante, in_pot=ante))
        if ante:
            _announce(play, Wagered(seat, "ante", ante, ante, all_in=ante == stack))
    return Betting(tuple(bettors))


def open_round(play: Play[Rules], state: State) -> State:
    number = schedule(play.rules)[: state.step + 1].count(BET)
    forced = play.rules.bring_in if number == 1 else 0
    if forced:
        first = min(state.live, key=lambda hand: seniority(hand.up[0]))
    else:
        first = max(state.live, key=lambda hand: strength(hand.up, state.wild))
    state = replace(state, betting=betting.open_round(state.betting, first.seat))
    if not state.betting.to_act:
        return state
    seat = state.betting.to_act[0]
    play.say(BettingOpened(number, seat), f"Betting round {number} starts with {play.names[seat]}.")
    return _wagered(play, state, "bring_in", betting.bring_in(state.betting, forced)) if forced else state


def offers(rules: Rules, state: State) -> list[Action]:
    seat, total = state.betting.to_act[0], betting.call_total(state.betting)
    if cost := total - state.betting.of(seat).bet:
        actions = [Action(action="call", seat=seat, prompt=f"Call {cost:,}", amount=total, cost=cost)]
    else:
        actions = [Action(action="check", seat=seat, prompt="Check")]
    if allowed := betting.raise_range(state.betting, limits(rules, state.step)):
        least, most = allowed
        action, prompt = ("raise", "Raise to") if state.betting.level else ("bet", "Bet")
        prompt = f"{prompt} {least:,}" if least == most else action.title()
        actions.append(Action(action=action, seat=seat, prompt=prompt, min=least, max=most))
    return [*actions, Action(action="fold", seat=seat, prompt="Fold")]


def act(play: Play[Rules], state: State, offer: Action, move: Move) -> State:
    if isinstance(move, Bet):
        raised = betting.raise_to(
            state.betting, limits(play.rules, state.step), move.amount or offer.min or 0
        )
        return _wagered(play, state, "raise" if state.betting.level else "bet", raised)
    if offer.cost:
        return _wagered(play, state, "call", betting.call(state.betting))
    seat = state.betting.to_act[0]
    play.say(Checked(seat), f"{play.names[seat]} checks.")
    return replace(state, betting=betting.call(state.betting))


def close_round(play: Play[Rules], state: State) -> State:
    seat, excess = betting.uncalled(state.betting)
    if excess:
        play.say(
            ChipsReturned(seat, excess), f"{play.names[seat]} takes back {counted(excess, 'uncalled chips')}."
        )
    return replace(state, betting=betting.close_round(state.betting))


def _wagered(play: Play[Rules], state: State, kind: Wager, after: Betting) -> State:
    seat = state.betting.to_act[0]
    bettor = after.of(seat)
    cost = state.betting.of(seat).stack - bettor.stack
    _announce(play, Wagered(seat, kind, bettor.bet, cost, all_in=not bettor.stack))
    return replace(state, betting=after)


def _announce(play: Play[Rules], wager: Wagered) -> None:
    amount = wager.cost if wager.kind == "call" else wager.amount
    all_in = " and is all-in" if wager.all_in else ""
    play.say(wager, f"{play.names[wager.seat]} {_VERBS[wager.kind]} {amount:,}{all_in}.")
