"""Estimates its chance against what shows, bets when ahead, and calls when the price is right.

Hands are put on one scale, roughly a point a category. A card not yet seen is worth its average
gain and widens the doubt, so a decision needs no simulation and takes microseconds.
"""

import math
from collections import Counter
from collections.abc import Sequence

from croupier_engine.cards import rank_of, suit_of
from croupier_engine.game import Sight
from croupier_engine.games.stud.moves import Bet, Call, Check, Fold, RaiseBet
from croupier_engine.games.stud.rules import Rules
from croupier_engine.games.stud.view import StudPlayer, View
from croupier_engine.moves import Action, Move
from croupier_engine.poker.hands import ACE, strength

MOST_RAISES = 2  # in one betting round, so that bots cannot raise each other for ever
_GAIN_A_CARD, _GAIN_A_CARD_WITH_WILDS = 0.27, 0.4
_DOUBT_A_CARD = 0.2
_RESPECT_FOR_A_RAISE = 0.2
_FOUR_TO_A_FLUSH = 0.5


def choose(sight: Sight[Rules, View]) -> Move:
    view, offers = sight.state, {offer.action: offer for offer in sight.actions}
    me = next(player for player in view.players if player.seat == sight.seat)
    rivals = [player for player in view.players if player.out is None and player is not me]
    chance = _chance(view, sight.cards + me.up, rivals)
    pot = sum(pot.amount for pot in view.pots) + sum(player.bet for player in view.players)

    fair = 1 / (len(rivals) + 1)
    edge = (chance - fair) / (1 - fair)
    wager = offers.get("bet") or offers.get("raise")
    if wager and me.raises < MOST_RAISES and edge > (0.3 if view.current_bet else 0.05) + 0.15 * sight.luck:
        return (RaiseBet if view.current_bet else Bet)(_size(wager, view.current_bet + round(pot * edge)))
    if "check" in offers:
        return Check()
    cost = offers["call"].cost or 0
    return Call() if chance * (pot + cost) >= cost else Fold()


def check_or_fold(sight: Sight[Rules, View]) -> Move:
    return Check() if any(offer.action == "check" for offer in sight.actions) else Fold()


def _size(offer: Action, wanted: int) -> int:
    return max(offer.min or 0, min(wanted, offer.max or 0))


def _chance(view: View, mine: Sequence[str], rivals: Sequence[StudPlayer]) -> float:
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
    # Beating one rival makes beating the next likelier, so the chances are not simply multiplied.
    return math.pow(math.prod(chances), len(chances) ** -0.25)


def _points(cards: Sequence[str], wild: str | None, unseen: int) -> float:
    category, top, *_ = (*strength(cards, wild), 0)
    suits = Counter(suit_of(card) for card in cards if rank_of(card) != wild)
    suited = max(suits.values(), default=0) + len(cards) - suits.total()
    return category + 0.8 * top / ACE + (_FOUR_TO_A_FLUSH * min(unseen, 3) if suited == 4 else 0)
