"""Registers games. Each name in the API has one meaning, so a game that would give it another is refused."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache
from importlib.metadata import entry_points
from typing import NamedTuple

from croupier_engine.declarations import Struct, fields_of, prose, reachable
from croupier_engine.events import PLACES, Detail, event_type
from croupier_engine.game import GAMES, AnyGame, Game
from croupier_engine.language.catalogues import folder_of
from croupier_engine.moves import Deal, Flip, GiveDrinks, Guess, Move
from croupier_engine.table.state.events import CORE_ENDINGS, CORE_EVENTS
from croupier_engine.table.state.requests import CORE_MOVES
from croupier_engine.table.state.settings import MOST_PRESENT

ENTRY_POINTS = "croupier.games"
# These are already paths under a table's URL, so no move may be named after one.
RESERVED_PATHS = ("seats", "events", "stream", "socket", "summary", "rounds", "rematch", "join_code")
_EVENT_FIELDS = ("seq", "type", "at", "text", "level")
_SNAKE_CASE = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
_LONGEST_ACTION = 24  # which leaves room for values in a button's text
_CORE = "Croupier itself"


class BadGame(Exception):
    """A game that cannot be served. The message is one line that says why."""


class _Claim(NamedTuple):
    """A name that a game or the core uses in the API."""

    kind: str
    name: str
    meaning: object  # two games may share a name that means the same in both


def register(game: AnyGame) -> None:
    """Adds a game to those that tables can play, or raises `BadGame` and adds nothing."""
    if GAMES.get(game.id) is game:
        return
    if game.id in GAMES:
        raise BadGame(f"The games {game.title} and {GAMES[game.id].title} both have the id {game.id}.")
    _check_names(game)
    _check_shapes(game)
    _check_setup(game)
    taken = {(claim.kind, claim.name): (owner, claim.meaning) for owner, claim in reversed(list(_claims()))}
    for kind, name, meaning in _claims_of(game):
        owner, theirs = taken.setdefault((kind, name), (game.id, meaning))
        if theirs != meaning:
            raise BadGame(
                f"The game {game.id} clashes with {owner}: each has its own {kind} called {name}."
                " Rename it, or use the same one."
            )
    GAMES[game.id] = game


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
    """Maps each registered name of that kind (move, place or ending) to its description."""
    claims = (claim for _, claim in _claims() if claim.kind == kind and claim.meaning)
    meanings = {name: it if isinstance(it, str) else prose(it)[0].lower() for _, name, it in claims}
    return dict(sorted(meanings.items()))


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


def _claims() -> Iterator[tuple[str, _Claim]]:
    core = [
        *_named((*CORE_MOVES, Deal, Flip, Guess, GiveDrinks), CORE_EVENTS, CORE_ENDINGS, PLACES),
        *(_Claim("event", name, None) for name in _EVENT_FIELDS),
        *(_Claim("move", path, None) for path in RESERVED_PATHS),
        _Claim("schema", "PrivateState", None),
    ]
    # Games come first, so that a clash over a shared move names a game that uses it, rather than the core.
    yield from ((game.id, claim) for game in GAMES.values() for claim in _claims_of(game))
    yield from ((_CORE, claim) for claim in core)


def _claims_of(game: AnyGame) -> Iterator[_Claim]:
    yield from _named(game.moves, game.events, game.endings, game.places)
    yield from (_Claim("schema", camel_case(game) + part, game.id) for part in ("State", "PrivateState"))


def _named(
    moves: Iterable[type[Move]],
    events: Iterable[type[Detail]],
    endings: Mapping[str, str],
    places: Mapping[str, str],
) -> Iterator[_Claim]:
    for move in moves:
        yield _Claim("move", move.action, move)
        yield _Claim("operation", move.__name__, move)
    yield from (_Claim("event", event_type(event), event) for event in events)
    yield from (_Claim("ending", *ending) for ending in endings.items())
    yield from (_Claim("place", *place) for place in places.items())
