"""The bot avoids picks whose drinks would come back to it through mates, and races at a person's speed."""

from croupier_engine.cards.shuffle import picked
from croupier_engine.games.kings_cup.mates import with_mates
from croupier_engine.games.kings_cup.races import PutThumbDown, Tap
from croupier_engine.games.kings_cup.rules import Rules
from croupier_engine.games.kings_cup.standing_rules import MakeStandingRule
from croupier_engine.games.kings_cup.view import View
from croupier_engine.hooks import Reaction, Sight
from croupier_engine.inputs import Gift
from croupier_engine.moves import Flip, GiveDrinks, Move

QUICKEST, SLOWEST = 0.8, 2.5  # seconds
SOONEST_THUMB, LATEST_THUMB = 5, 20


def choose(sight: Sight[Rules, View]) -> Move:
    view, me = sight.view, sight.seat
    if not view.naming:
        return Flip()
    anyone = sight.actions[0].inputs[0].seats or ()
    if view.naming == "you":
        best = [seat for seat in anyone if me not in with_mates(view.mates, [seat])]
    elif view.naming == "mate":
        best = [seat for seat in anyone if seat not in with_mates(view.mates, [me])]
    else:
        best = list(anyone)  # a bot cannot judge a spoken challenge, so it picks anyone, even itself
    return GiveDrinks((Gift(picked(best or anyone, sight.luck), 1),))


def react(sight: Sight[Rules, View]) -> Reaction:
    offers = {offer.action: offer for offer in sight.actions}
    seconds = QUICKEST + sight.luck * (SLOWEST - QUICKEST)
    if Tap.action in offers:
        haste = min(0.9 * sight.rules.race_seconds / SLOWEST, 1)  # so that it is in time for a short race
        return Reaction(Tap(), haste * seconds)
    if offer := offers.get(MakeStandingRule.action):
        standing = {rule.text for rule in sight.view.standing_rules}
        ready = offer.inputs[0].suggestions or ()
        fresh = [text for text in ready if text not in standing]
        return Reaction(MakeStandingRule(picked(fresh or ready, sight.luck)), seconds)
    return Reaction(PutThumbDown(), SOONEST_THUMB + sight.luck * (LATEST_THUMB - SOONEST_THUMB))
