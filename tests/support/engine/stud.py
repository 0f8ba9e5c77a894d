"""Hands of stud with known cards. The last seat deals, so the seats play in the order named."""

from tests.support.engine.poker import PokerStory, in_dealing_order
from tests.support.engine.story import STUD

# Best to worst, both showing and in the end. The default table cards touch none of them.
HANDS = {
    "Ann": "AC AD AH KC KD 9S 8S",
    "Bo": "QC QD QH JC JD 7S 6S",
    "Cy": "10C 10D 10H 9C 9D 6H 5S",
    "Di": "8C 8D 8H 7C 7D 6D 5H",
    "Ed": "5C 5D 6C 7H 9H 10S JH",
}


def stud(players="Ann Bo Cy", *, turned="2C 3C 4C", **table):
    """`players` is names from HANDS, or each name's cards as dealt. `turned` is Good, Bad and Ugly."""
    hands = {name: HANDS[name] for name in players.split()} if isinstance(players, str) else players
    laid = turned.split() if table.get("table_cards", True) else []
    deck = laid + in_dealing_order(cards.split() for cards in hands.values())
    return PokerStory(" ".join(hands), STUD, **table).start(" ".join(deck), dealer=list(hands)[-1])
