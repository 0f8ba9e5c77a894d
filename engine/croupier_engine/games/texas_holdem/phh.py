"""A finished hand in the open PHH format: https://github.com/uoftcprg/phh-std."""

import json
from collections.abc import Iterable, Iterator

from croupier_engine.games.texas_holdem.phh_limits import has_table_ante, obstacle
from croupier_engine.games.texas_holdem.rules import FLOP, PREFLOP, RIVER, TURN, Rules, limits
from croupier_engine.games.texas_holdem.state import State
from croupier_engine.refusal import Refusal

_BOARD = {FLOP: slice(0, 3), TURN: slice(3, 4), RIVER: slice(4, 5)}


def phh(rules: Rules, state: State) -> str:
    """Writes the hand with no names and no unseen cards. Player `p1` is on the dealer's left.

    Raises:
        Refusal: `not_exportable`, if PokerKit would not replay the text to the same stacks.
    """
    if why := obstacle(rules, state):
        raise Refusal("not_exportable", why)
    others, table_ante = len(state.hands) - 2, has_table_ante(rules, state)
    if rules.betting == "fixed_limit":
        variant, bets = "FT", {"small_bet": rules.big_blind, "big_bet": limits(rules, RIVER).least}
    else:
        variant, bets = "NT", {"min_bet": rules.big_blind}
    fields = {
        "variant": variant,
        "ante_trimming_status": not table_ante,
        # The small blind comes first in these two even heads up, when it is p2.
        "antes": [rules.ante, rules.ante + rules.big_blind_ante * table_ante, *[rules.ante] * others],
        "blinds_or_straddles": [rules.small_blind, rules.big_blind, *[0] * others],
        **bets,
        "starting_stacks": [hand.chips for hand in state.hands],
        "actions": list(_actions(state)),
        "finishing_stacks": list(state.betting.stacks.values()),
    }
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items())  # which is also TOML


def _actions(state: State) -> Iterator[str]:
    players = {hand.seat: f"p{place}" for place, hand in enumerate(state.hands, start=1)}
    shown = {hand.seat: _phh_cards(hand.cards) for hand in state.live if state.shown}
    showing = state.betting.showing_order if state.shown else []  # one with no cards named is mucked
    last_bet_on = state.decisions[-1].street if state.decisions else PREFLOP
    for seat, player in players.items():
        yield f"d dh {player} {shown.get(seat, '????')}"
    for street in range(state.street + 1):
        if street != PREFLOP:
            yield f"d db {_phh_cards(state.board[_BOARD[street]])}"
        for it in state.decisions:
            if it.street == street:
                yield f"{players[it.seat]} {it.verb}" + (f" {it.total}" if it.verb == "cbr" else "")
        if street == last_bet_on:  # in PHH, all-in hands are shown before the rest of the board
            yield from (f"{players[seat]} sm {shown.get(seat, '')}".rstrip() for seat in showing)


def _phh_cards(cards: Iterable[str]) -> str:
    return "".join(card.replace("10", "T").capitalize() for card in cards)
