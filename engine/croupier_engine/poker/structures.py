"""The house rules that poker games share, with their labels for players."""

from typing import Annotated

from croupier_engine.shapes import AMOUNT, Between, Label, ValueLabel

BETTING = Label("betting", "How much you may bet or raise.")
FIXED_LIMIT = ValueLabel("fixed_limit", "fixed limit", "Each bet and raise is a set amount.")
SPREAD_LIMIT = ValueLabel("spread_limit", "spread limit", "Anything from the small bet to the big bet.")
POT_LIMIT = ValueLabel("pot_limit", "pot limit", "Anything up to the size of the pot.")
NO_LIMIT = ValueLabel("no_limit", "no limit", "Anything up to all your chips.")

Ante = Annotated[
    int,
    "What each player puts in before the deal.",
    AMOUNT,
    Label("ante", "What everyone pays before the deal."),
]
MaxRaises = Annotated[
    int,
    "The raises allowed after a bet in one round, except in pot limit and no limit.",
    Between(0, 100),
    Label("max raises", "How often a bet may be raised, except in pot limit and no limit."),
]
MuckBeatenHands = Annotated[
    bool,
    "Whether a hand that is already beaten at the showdown is mucked unseen.",
    Label("muck beaten hands", "At the showdown, a hand that is already beaten is not shown."),
]
