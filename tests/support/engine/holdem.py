"""Hands of hold'em with known cards. The last seat deals, so the seats sit in the order named."""

from tests.support.engine.poker import PokerStory, in_dealing_order

HOLDEM = "texas_holdem"

# Best to worst, on the usual board.
HANDS = {"Ann": "AC AD", "Bo": "KC KD", "Cy": "QC QD", "Di": "JC JD"}
BOARD = "2H 7S 9H 4S 3C"
TIED = "AS KS QS JS 10S"  # a board that everyone plays


def holdem(players="Ann Bo Cy", *, board=BOARD, **table):
    """`players` is names from HANDS, or each name's two cards."""
    hands = {name: HANDS[name] for name in players.split()} if isinstance(players, str) else players
    deck = in_dealing_order(cards.split() for cards in hands.values()) + board.split()
    dealer = list(hands)[-1].rstrip("*")
    return PokerStory(" ".join(hands), HOLDEM, **table).start(" ".join(deck), dealer=dealer)
