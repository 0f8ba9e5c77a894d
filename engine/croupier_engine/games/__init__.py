"""The registry. A new game is a folder beside this file and a line below."""

from croupier_engine.game import AnyGame
from croupier_engine.games import fuck_the_dealer, good_bad_ugly, stud

GAMES: dict[str, AnyGame] = {}


def register(game: AnyGame) -> None:
    GAMES[game.id] = game


register(fuck_the_dealer.GAME)
register(good_bad_ugly.GAME)
register(stud.GAME)
