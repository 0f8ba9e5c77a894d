"""The bot lies only when it must, and challenges what its own cards make unlikely."""

from croupier_engine import RANKS, Reaction, Sight, hand_of, rank_of
from croupier_engine.games.cheat.claims import Challenge, PlayFaceDown
from croupier_engine.games.cheat.state import Rules
from croupier_engine.games.cheat.view import View

# By how many cards of the rank are neither in the claim nor in the bot's hand.
_CHANCE_OF_A_CHALLENGE = (0.25, 0.05, 0.02, 0.01)


def choose(sight: Sight[Rules, View]) -> PlayFaceDown:
    sets = {rank: [card for card in sight.cards if rank_of(card) == rank] for rank in sight.view.next_ranks}
    rank = max(sets, key=lambda rank: len(sets[rank]))
    if sets[rank]:
        return PlayFaceDown(tuple(sets[rank][: sight.rules.most_cards]), rank)
    # It lies with the card whose own turn is furthest off.
    turns = [
        RANKS[(RANKS.index(rank) + turn * len(sight.view.order)) % len(RANKS)] for turn in range(len(RANKS))
    ]
    return PlayFaceDown((max(sight.cards, key=lambda card: turns.index(rank_of(card))),), rank)


def react(sight: Sight[Rules, View]) -> Reaction | None:
    if not (claim := sight.view.claim):
        return None
    elsewhere = 4 - claim.count - sum(rank_of(card) == claim.rank for card in sight.cards)
    would_win = not sight.view.count(hand_of(claim.seat))
    if would_win or elsewhere < 0 or sight.luck < _CHANCE_OF_A_CHALLENGE[elsewhere]:
        # The wait is the same for a hunch as for a certainty, so that it tells nothing.
        return Reaction(Challenge(), 1 + 100 * sight.luck % 1)
    return None
