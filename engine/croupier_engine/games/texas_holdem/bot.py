"""The bot estimates its chance against two unknown cards, and lowers it for each bet that a rival makes.

The estimates are rules of thumb, so a decision needs no simulation and takes microseconds.
"""

from collections.abc import Sequence

from croupier_engine.cards.standard import suit_of, value_of
from croupier_engine.games.texas_holdem.holding import Holding
from croupier_engine.games.texas_holdem.rules import Rules
from croupier_engine.games.texas_holdem.view import View
from croupier_engine.hooks import Sight
from croupier_engine.moves import Move
from croupier_engine.poker.hands import FLUSH, STRAIGHT, ranks_to_a_straight, strength
from croupier_engine.poker.pots import at_stake
from croupier_engine.poker.tactics import Prospects, wager

_RESPECT_FOR_A_RAISE = 0.6
_CHANCE_AN_OUT = 0.02  # for each card to come


def choose(sight: Sight[Rules, View]) -> Move:
    view = sight.view
    me = next(player for player in view.players if player.seat == sight.seat)
    rivals = [player for player in view.players if player.out is None and player is not me]
    pot = at_stake(view.pots, (player.bet for player in view.players))
    if view.board:
        made = _as_made(sight.cards, view.board)
        chance = made + (1 - made) * _CHANCE_AN_OUT * _outs(sight.private_view) * (5 - len(view.board))
    else:
        chance = _before_the_flop(sight.cards)
        # The chance assumes that every rival stays in, so the pot assumes that they all call the blind.
        pot += sum(max(sight.rules.big_blind - rival.bet, 0) for rival in rivals if not rival.all_in)
    chances = [chance ** (1 + _RESPECT_FOR_A_RAISE * rival.raises) for rival in rivals]
    return wager(sight, Prospects(chances, pot, view.current_bet, me.raises))


def _before_the_flop(cards: Sequence[str]) -> float:
    """The chance of beating one random hand: from about a third for three-two, to 85% for aces."""
    low, high = sorted(map(value_of, cards))
    if low == high:
        return 0.5 + 0.029 * (high - 2)
    return 0.245 + 0.0195 * high + 0.0105 * low + 0.03 * (suit_of(cards[0]) == suit_of(cards[1]))


def _as_made(cards: Sequence[str], board: Sequence[str]) -> float:
    """The chance that the hand is best now. Rivals share the board, so only what its own cards add counts."""
    hand, boards_hand = strength((*cards, *board)), strength(board)
    mine, shared = hand[0], boards_hand[0]
    own, common = [value_of(card) for card in cards], [value_of(card) for card in board]
    paired = [value for value in own if (own + common).count(value) > 1]
    if mine == shared >= STRAIGHT:
        chance = 0.85 if hand > boards_hand else 0.5
    elif mine == shared:
        chance = 0.03 * max(own)
    elif mine >= STRAIGHT:
        chance = 0.96
    elif len(set(paired)) == 2 or (own + common).count(max(paired)) > 2:
        chance = 0.92
    else:
        chance = 0.85 - 0.08 * sum(value > max(paired) for value in set(common))

    suits = [suit_of(card) for card in board]
    if mine < FLUSH and max(map(suits.count, suits)) >= 4:
        chance *= 0.6
    return chance * (0.85 ** len(ranks_to_a_straight(board)) if mine < STRAIGHT else 1)


def _outs(holding: Holding) -> int:
    """Counts the cards that would complete a draw, without counting one for both a flush and a straight."""
    return 9 + 3 * holding.straight_draws if holding.flush_draw else 4 * holding.straight_draws
