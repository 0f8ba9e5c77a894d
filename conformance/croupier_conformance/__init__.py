"""Plays any game at random, and holds it to the promises that Croupier makes for every game.

In a package's own tests, call `check_game(GAME)`. In a shell, run `croupier conformance GAME`.
"""

from croupier_conformance.promises import BrokenPromise, Promise
from croupier_conformance.suite import Tally, check_game

__all__ = ["BrokenPromise", "Promise", "Tally", "check_game"]
