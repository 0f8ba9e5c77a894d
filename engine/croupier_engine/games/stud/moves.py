"""Where release 1.0 had the betting moves."""

from croupier_engine.poker.bets import Bet, Call, Check, Fold, RaiseBet

__all__ = ["Bet", "Call", "Check", "Fold", "RaiseBet"]
