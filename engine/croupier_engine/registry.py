"""Registers games. A game's names are its own, so only one that takes a name of the core's is refused."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from importlib.metadata import entry_points
from typing import get_args

from croupier_engine.cards.card_state import CardState
from croupier_engine.cards.places import PLACES, Place, Style
from croupier_engine.declarations import Struct, fields_of, prose, reachable
from croupier_engine.events import event_type
from croupier_engine.game import GAMES, AnyGame, Game, Score
from croupier_engine.language.catalogues import folder_of
from croupier_engine.language.typed import read_any_card
from croupier_engine.language.words import listed
from croupier_engine.table.state.events import CORE_ENDINGS, CORE_EVENTS
from croupier_engine.table.state.requests import CORE_MOVES, move_types
from croupier_engine.table.state.settings import MOST_PRESENT

ENTRY_POINTS = "croupier.games"
# No move may be named after these paths under a table's URL. A new path that is only read can share its name
# with a move, and must be left out, since a game may already have that move.
RESERVED_PATHS = ("seats", "events", "stream", "socket", "summary", "rounds", "rematch", "join_code")
_EVENT_FIELDS = ("seq", "type", "at", "text", "level")
_SNAKE_CASE = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
_LONGEST_ACTION = 24  # which leaves room for values in a button's text
_SCHEMAS = ("State", "PrivateState")
_STAND_INS: list[AnyGame] = []


class BadGame(Exception):
    """A game that cannot be served. The message is one line that says why."""


def register(game: AnyGame) -> None:
    """Adds a game to those that tables can play, or raises `BadGame` and adds nothing."""
    if GAMES.get(game.id) is game:
        return
    if game.id in GAMES and GAMES[game.id] not in _STAND_INS:
        raise BadGame(f"The games {game.title} and {GAMES[game.id].title} both have the id {game.id}.")
    _check_names(game)
    _check_clashes(game)
    _check_shapes(game)
    _check_setup(game)
    _check_cards(game)
    GAMES[game.id] = game


def register_unless_installed(game: AnyGame) -> None:
    """Adds a built-in game that gives way to an older package's, whose stored tables must still open."""
    register(game)
    _STAND_INS.append(game)


@cache
def register_installed() -> None:
    """Adds the game of each installed package that names one, in the order of their names."""
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            game = entry.load()
        except Exception as error:  # a third party's code can fail in any way
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            raise BadGame(f"The game {entry.name} could not be loaded from {entry.value}. {cause}") from error
        if not isinstance(game, Game):
            raise BadGame(f"The entry point {entry.name} names {entry.value}, which is not a Game.")
        register(game)


def described(kind: str) -> dict[str, str]:
    """Maps each registered name of that kind (move, place or ending) to its meanings."""
    meanings: dict[str, dict[str, None]] = {}
    for name, meaning in _meanings(kind):
        meanings.setdefault(name, {})[meaning] = None
    return {name: ", or ".join(meanings[name]) for name in sorted(meanings)}


def _meanings(kind: str) -> Iterator[tuple[str, str]]:
    if kind == "move":
        yield from ((it.action, prose(it)[0].lower()) for it in (*CORE_MOVES, *move_types()))
    elif kind == "ending":
        yield from (
            it for endings in (CORE_ENDINGS, *(g.endings for g in GAMES.values())) for it in endings.items()
        )
    else:
        for places in (PLACES, *(game.places for game in GAMES.values())):
            for name, it in places.items():
                yield name, it if isinstance(it, str) else it.about or it.label.lower()


def camel_case(game: AnyGame) -> str:
    """The game's id in camel case, which begins the names of its rules and state in the spec."""
    return game.id.title().replace("_", "")


def sent_shapes(game: AnyGame) -> list[Struct]:
    """Every shape of the game that is in a request or a reply."""
    private = [game.private_type] if game.private_type else []
    return reachable(game.rules_type, game.view_type, *private, *game.moves, *game.events)


def _check_shapes(game: AnyGame) -> None:
    try:
        game.rules_type()
        shapes = sent_shapes(game)
    except (TypeError, NameError) as error:
        raise BadGame(f"A shape of {game.id} cannot be used: {error}.") from None
    for struct in shapes:
        for name, it in fields_of(struct).items():
            if not it.innermost.struct and it.innermost.type not in (int, bool, str, float, datetime):
                raise BadGame(
                    f"{struct.__name__}.{name} of {game.id} cannot be sent. Generated clients need numbers,"
                    " flags, texts, shapes and lists of those, so make a mapping a list of shapes."
                )


def _check_setup(game: AnyGame) -> None:
    for struct in reachable(game.rules_type):
        for name, it in fields_of(struct).items():
            if it.innermost.type in (float, datetime):
                raise BadGame(
                    f"{struct.__name__}.{name} of {game.id} cannot be a house rule. Make it a whole number."
                )
    counts = game.player_counts(game.rules_type())
    if not counts or not 1 <= counts[0] <= MOST_PRESENT:
        raise BadGame(f"The game {game.id} takes {counts}, and a table has from 1 to {MOST_PRESENT} players.")
    try:
        if game.catalogues:
            folder_of(game.catalogues)
    except (ImportError, TypeError):
        raise BadGame(f"The catalogues of {game.id} are in {game.catalogues}, which is no package.") from None


def _check_names(game: AnyGame) -> None:
    if not _SNAKE_CASE.fullmatch(game.id):
        raise BadGame(f"The id of {game.title} is {game.id!r}. Write it in snake case, as in high_card.")
    for move in game.moves:
        action = getattr(move, "action", "")
        if not _SNAKE_CASE.fullmatch(action) or len(action) > _LONGEST_ACTION:
            raise BadGame(
                f"The move {move.__name__} of {game.id} needs an action in snake case, of at most"
                f" {_LONGEST_ACTION} characters."
            )


def _check_clashes(game: AnyGame) -> None:
    for kind, own, cores in (
        ("move", [it.action for it in game.moves], [*(it.action for it in CORE_MOVES), *RESERVED_PATHS]),
        (
            "event",
            [event_type(it) for it in game.events if it not in CORE_EVENTS],
            [*map(event_type, CORE_EVENTS), *_EVENT_FIELDS],
        ),
    ):
        for name in own:
            if name in cores:
                raise BadGame(
                    f"The game {game.id} has its own {kind} called {name}, as Croupier does. Rename it."
                )
            if own.count(name) > 1:
                raise BadGame(f"The game {game.id} has two {kind}s called {name}. Rename one.")
    # Its id begins the names of its schemas.
    others = {camel_case(it) + part: it.id for it in GAMES.values() if it.id != game.id for part in _SCHEMAS}
    for name in (camel_case(game) + part for part in _SCHEMAS):
        if owner := (others | {"PrivateState": "Croupier itself"}).get(name):
            raise BadGame(
                f"The game {game.id} clashes with {owner}: each has a schema called {name}. Change its id."
            )


def _check_cards(game: AnyGame) -> None:
    try:
        pack = game.pack_under(game.rules_type())
    except ValueError as error:
        raise BadGame(f"The pack of {game.id} cannot be used: {error}.") from None
    for name in pack.texts:
        if read_any_card(name) != name:
            raise BadGame(f"The face {name} of {game.id} would be read as {read_any_card(name)}. Rename it.")
    for name, place in game.places.items():
        if issubclass(game.state_type, CardState) and not (
            isinstance(place, Place) and _SNAKE_CASE.fullmatch(name)
        ):
            raise BadGame(
                f"{game.id} has a CardState, so declare {name!r} as a Place, with a name in snake case."
            )
        if isinstance(place, Place) and place.seen_by not in ("everyone", "owner", "nobody"):
            raise BadGame(f"The place {name} of {game.id} must be seen by everyone, its owner or nobody.")
        if isinstance(place, Place) and place.style not in (None, *get_args(Style)):
            raise BadGame(
                f"The style of the place {name} of {game.id} must be {listed(get_args(Style), 'or')}."
            )
    if unknown := set(game.kept_scores) - set(get_args(Score)):
        raise BadGame(f"{game.id} cannot keep {listed(unknown)}. The scores are {listed(get_args(Score))}.")
