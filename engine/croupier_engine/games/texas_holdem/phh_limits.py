"""Finds the hands that cannot be exported. PHH has no rules of its own, and PokerKit's differ from ours."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby

from croupier_engine.games.texas_holdem.rules import PREFLOP, Rules, limits
from croupier_engine.games.texas_holdem.state import MOST_DECISIONS, Decision, State
from croupier_engine.hooks import Blinds
from croupier_engine.poker.betting import Limits

_FIXED_LIMIT_CAP = 4  # bets and raises on one street; it counts short all-ins, but no blind
_SHORT_BLIND = "PokerKit lowers the amount to call when the big blind is short."


def obstacle(rules: Rules, state: State) -> str | None:
    """Why the hand cannot be written so that it replays to the same stacks, if it cannot."""
    if rules.betting == "pot_limit":
        return "PHH has no variant for pot-limit hold'em."
    if not state.paid:
        return "The hand was not played to its end."
    if state.left_out_of_turn:
        return "A player left out of turn, and PHH has folds only in turn."
    if len(state.decisions) == MOST_DECISIONS:
        return f"The hand took {MOST_DECISIONS} turns or more, and no more are kept."
    if state.blinds != Blinds.left_of_dealer([hand.seat for hand in state.hands]):
        return "A blind was dead or owed, and PHH has no way to say so."
    if _big_blind_would_open(rules, state):
        return "Heads up with equal blinds, PokerKit has the big blind act first."
    if _short_ante_won(rules, state):
        return "A player won with a short ante beside a big blind ante, and PHH cannot say how much."
    return _other_wager(rules, state) or _other_odd_chips(state)


def has_table_ante(rules: Rules, state: State) -> bool:
    """Whether the big blind paid any part of a big blind ante."""
    chips = {hand.seat: hand.chips for hand in state.hands}
    return bool(rules.big_blind_ante) and chips[state.blinds.big] > rules.ante


def _after_antes(rules: Rules, state: State) -> dict[int, int]:
    return {
        hand.seat: max(hand.chips - rules.ante - rules.big_blind_ante * (hand.seat == state.blinds.big), 0)
        for hand in state.hands
    }


def _big_blind_would_open(rules: Rules, state: State) -> bool:
    stacks = _after_antes(rules, state).values()
    return len(stacks) == 2 and rules.small_blind == rules.big_blind < min(stacks)


def _short_ante_won(rules: Rules, state: State) -> bool:
    """PHH either cuts all antes into side pots or none, so it cannot express this mix of the two."""
    short = any(hand.chips < rules.ante and hand.seat in _winners(state) for hand in state.hands)
    return short and has_table_ante(rules, state)


def _winners(state: State) -> set[int]:
    return {share.seat for pot in state.paid for share in pot.winners or ()}


def _other_wager(rules: Rules, state: State) -> str | None:
    stacks = _after_antes(rules, state)
    for street, group in groupby(state.decisions, key=lambda decision: decision.street):
        decisions, bets = list(group), dict.fromkeys(stacks, 0)
        if street == PREFLOP:
            small, big = state.blinds.small, state.blinds.big
            bets |= {small: min(rules.small_blind, stacks[small]), big: min(rules.big_blind, stacks[big])}
        ours = _matched(bets | {it.seat: it.total for it in decisions})
        if why := _replay(decisions, limits(rules, street), stacks, bets):
            return why
        if _matched(bets) != ours:
            return _SHORT_BLIND
        stacks = {seat: stack - ours[seat] for seat, stack in stacks.items()}
    return None


def _matched(bets: Mapping[int, int]) -> dict[int, int]:
    """The bets once what nobody called has gone back."""
    second = sorted(bets.values())[-2]
    return {seat: min(bet, second) for seat, bet in bets.items()}


def _replay(
    decisions: Iterable[Decision], limit: Limits, stacks: Mapping[int, int], bets: dict[int, int]
) -> str | None:
    """Replays one street into `bets` by PokerKit's rules, and says why if they forbid one of its raises."""
    fixed = limit.structure == "fixed_limit"
    raises = largest = short_all_ins = 0  # `short_all_ins` is what consecutive short all-ins have added
    acted: set[int] = set()
    for it in decisions:
        level, stack = max(bets.values()), stacks[it.seat]
        if it.verb == "cc":
            bets[it.seat] = min(level, stack)
        if it.verb == "cbr":
            least = min(level + max(largest, limit.least), stack)
            if fixed and raises == _FIXED_LIMIT_CAP:
                return f"PHH's fixed limit allows only {_FIXED_LIMIT_CAP} bets and raises on a street."
            if fixed and it.total > least:
                return _SHORT_BLIND
            reopened = level - bets[it.seat] >= largest and not (short_all_ins and it.seat in acted)
            if not reopened or it.total < least:
                return "PokerKit does not allow a raise that followed a short all-in or blind."
            added = it.total - level
            if added >= largest:
                acted, largest = set(), added
            raises += 1
            short_all_ins = (
                short_all_ins + added if it.total == stack and short_all_ins + added < largest else 0
            )
            bets[it.seat] = it.total
        acted.add(it.seat)
    return None


def _other_odd_chips(state: State) -> str | None:
    """PokerKit joins the pots that the same winners contend for, and gives one seat all the odd chips."""
    winners, surplus = _winners(state), Counter[int]()
    for _, pots in groupby(state.paid, key=lambda pot: winners.intersection(pot.contenders)):
        taken = Counter[int]()
        for pot in pots:
            taken.update({share.seat: share.amount for share in pot.winners or ()})
        each, odd = divmod(taken.total(), len(taken))
        surplus.update({seat: amount - each for seat, amount in taken.items()})
        surplus[next(iter(taken))] -= odd
    return "PokerKit would share out the odd chips differently." if any(surplus.values()) else None
