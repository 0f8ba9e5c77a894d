"""The games that come with Croupier, a folder each."""

from croupier_engine.game import GAMES
from croupier_engine.games import (
    cheat,
    fuck_the_dealer,
    good_bad_ugly,
    hearts,
    kings_cup,
    president,
    stud,
    texas_holdem,
)
from croupier_engine.registry import register, register_unless_installed

__all__ = ["GAMES"]

register(fuck_the_dealer.GAME)
register(good_bad_ugly.GAME)
register(stud.GAME)
register(kings_cup.GAME)
register(texas_holdem.GAME)
register_unless_installed(president.GAME)
register_unless_installed(cheat.GAME)
register_unless_installed(hearts.GAME)
