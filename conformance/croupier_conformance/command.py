"""The `croupier conformance` command, which runs the suite on one game and prints a report."""

import traceback
from pkgutil import resolve_name

from croupier_conformance.promises import BrokenPromise, Promise
from croupier_conformance.suite import PATIENCE, check_game, has_matches
from croupier_engine.cards.card_state import CardState
from croupier_engine.game import GAMES, AnyGame, Game
from croupier_engine.language.words import listed
from croupier_engine.registry import BadGame, register_installed


def report(name: str, tables: int, seed: int, patience: int) -> bool:
    """Prints how the game fared, and says whether it kept every promise."""
    game = _game_called(name)
    try:
        tally = check_game(game, tables=tables, seed=seed, patience=patience)
    except BrokenPromise as broken:
        if broken.promise is Promise.NO_ERRORS:
            traceback.print_exception(broken.__cause__)
        print(broken)
        more = "" if patience == PATIENCE else f" --patience {patience}"
        print(f"To see it again: croupier conformance {name} --seed {broken.seed} --tables 1{more}")
        return False
    print(
        f"{game.title} kept every promise."
        f" Tables: {tally.tables}, from seed {seed}. Rounds: {tally.rounds}. Steps: {tally.steps}."
    )
    if has_matches(game):
        advice = "" if tally.matches else " If its matches end, a higher --patience will play one out."
        print(f"Matches played to their end: {tally.matches}.{advice}")
    if not (game.whereabouts or issubclass(game.state_type, CardState)):
        print("It has no `whereabouts`, so lost cards were not looked for, nor leaks from the deck.")
    return True


def _game_called(name: str) -> AnyGame:
    if ":" not in name:
        register_installed()
        if name not in GAMES:
            raise BadGame(f"There is no game {name}. Name {listed(GAMES, 'or')}, or write module:GAME.")
        return GAMES[name]
    try:
        game = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise BadGame(f"{name} could not be loaded: {error}.") from error
    if not isinstance(game, Game):
        raise BadGame(f"{name} is not a Game.")
    return game
