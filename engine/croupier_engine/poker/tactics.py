"""Once a bot has judged its chance, it bets when ahead, and calls when the price is right."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from croupier_engine.hooks import Sight
from croupier_engine.moves import Move
from croupier_engine.poker.bets import Bet, Call, Check, Fold, RaiseBet

MOST_RAISES = 2  # in one betting round, so that bots cannot raise each other for ever


class Prospects(NamedTuple):
    chances: Sequence[float]  # of beating each rival who is still in
    pot: int  # with this betting round's bets
    current_bet: int
    raises: int  # the bot's own, in this betting round


def wager(sight: Sight[Any, Any], prospects: Prospects) -> Move:
    chances, pot, current_bet, raises = prospects
    # Beating one rival makes beating the next likelier, so the chances are not simply multiplied.
    chance = math.pow(math.prod(chances), len(chances) ** -0.25)
    fair = 1 / (len(chances) + 1)
    edge = (chance - fair) / (1 - fair)

    offers = {offer.action: offer for offer in sight.actions}
    more = offers.get("bet") or offers.get("raise")
    if more and raises < MOST_RAISES and edge > (0.3 if current_bet else 0.05) + 0.15 * sight.luck:
        allowed = more.inputs[0]
        amount = max(allowed.min or 0, min(current_bet + round(pot * edge), allowed.max or 0))
        return (RaiseBet if current_bet else Bet)(amount)
    if "check" in offers:
        return Check()
    cost = offers["call"].cost or 0
    return Call() if chance * (pot + cost) >= cost else Fold()


def check_or_fold(sight: Sight[Any, Any]) -> Move:
    return Check() if any(offer.action == "check" for offer in sight.actions) else Fold()
