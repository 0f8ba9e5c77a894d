"""The bot estimates its chance of beating each rival from the cards that are showing.

Hands are scored at roughly one point for each category. An unseen card adds its average gain and some
uncertainty, so a decision needs no simulation and takes microseconds.
"""

import math
from collections import Counter
from collections.abc import Sequence

from croupier_engine.cards.standard import rank_of, suit_of
from croupier_engine.games.stud.rules import Rules
from croupier_engine.games.stud.view import StudPlayer, View
from croupier_engine.hooks import Sight
from croupier_engine.moves import Move
from croupier_engine.poker.hands import ACE, strength
from croupier_engine.poker.pots import at_stake
from croupier_engine.poker.tactics import Prospects, wager

_GAIN_A_CARD, _GAIN_A_CARD_WITH_WILDS = 0.27, 0.4
_DOUBT_A_CARD = 0.2
_RESPECT_FOR_A_RAISE = 0.2
_FOUR_TO_A_FLUSH = 0.5


def choose(sight: Sight[Rules, View]) -> Move:
    view = sight.view
    me = next(player for player in view.players if player.seat == sight.seat)
    rivals = [player for player in view.players if player.out is None and player is not me]
    pot = at_stake(view.pots, (player.bet for player in view.players))
    return wager(
        sight, Prospects(_chances(view, sight.cards + me.up, rivals), pot, view.current_bet, me.raises)
    )


def _chances(view: View, mine: Sequence[str], rivals: Sequence[StudPlayer]) -> list[float]:
    to_come = 7 - view.cards_dealt
    gain = _GAIN_A_CARD_WITH_WILDS if view.wild_rank else _GAIN_A_CARD
    my_prospects = _points(mine, view.wild_rank, to_come) + gain * to_come
    chances = []
    for rival in rivals:
        unseen = to_come + rival.face_down
        prospects = _points(rival.up, view.wild_rank, unseen) + gain * unseen
        lead = my_prospects - prospects - _RESPECT_FOR_A_RAISE * rival.raises
        doubt = math.sqrt(_DOUBT_A_CARD * (1 + to_come + unseen))
        chances.append((1 + math.erf(lead / doubt / math.sqrt(2))) / 2)
    return chances


def _points(cards: Sequence[str], wild: str | None, unseen: int) -> float:
    category, top, *_ = (*strength(cards, wild), 0)
    suits = Counter(suit_of(card) for card in cards if rank_of(card) != wild)
    suited = max(suits.values(), default=0) + len(cards) - suits.total()
    return category + 0.8 * top / ACE + (_FOUR_TO_A_FLUSH * min(unseen, 3) if suited == 4 else 0)
