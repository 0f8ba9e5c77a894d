"""The names of schemas in the spec. A game never takes a name from the core or from another game."""

from collections.abc import Iterable
from typing import NamedTuple

from marshmallow import Schema

from croupier_engine.declarations import Struct
from croupier_engine.events import Detail
from croupier_engine.game import GAMES
from croupier_engine.moves import Move
from croupier_engine.registry import camel_case, sent_shapes
from croupier_engine.shapes import Options


class Wanted(NamedTuple):
    name: str
    prefix: str = ""  # to add if the name is taken; without one, this schema has first claim on it
    only_in_packages: bool = False  # whether the spec would lack this schema if no package were installed


class SchemaNames:
    def __init__(self) -> None:
        self._prefixes: dict[Struct, str] = {}
        for game in GAMES.values():
            for struct in filter(is_a_games_own, sent_shapes(game)):
                # Only built-in games may go without a prefix, to keep the names that were released.
                is_bare = game.schema_prefix == "" and not is_a_packages(struct)
                self._prefixes.setdefault(struct, "" if is_bare else game.schema_prefix or camel_case(game))

    def wanted(self, struct: Struct, is_request: bool) -> Wanted:
        name = _request_name(struct) if is_request else struct.__name__.removesuffix("View") or "View"
        prefix = self._prefixes.get(struct, "")
        if not prefix or issubclass(struct, Move | Detail):  # these take the prefix only if they need it
            return Wanted(name, prefix)
        suffix = "Request" if is_request and not name.endswith(("Changes", "Request")) else ""
        return Wanted(prefix + name.removeprefix(prefix) + suffix, "Other")


def settle(schemas: Iterable[tuple[Wanted, type[Schema]]]) -> None:
    """Names every schema, once all of them are known."""
    taken: set[str] = set()
    for (name, prefix, only_in_packages), schema in sorted(schemas, key=lambda pair: _place(pair[0])):
        if name in taken and not prefix:
            if not only_in_packages:
                raise TypeError(f"Two shapes are both called {name}.")
            prefix = "Other"  # such as `Gift` in a view, where the core has it only in a request
        # In a Go client, NewTable is the constructor of Table.
        while name in taken or (prefix and (name.removeprefix("New") in taken or f"New{name}" in taken)):
            name = prefix + name
        taken.add(name)
        schema.__name__ = name


def _place(wanted: Wanted) -> int:
    return 2 if wanted.prefix else int(wanted.only_in_packages)


def is_a_games_own(struct: Struct) -> bool:
    return is_a_packages(struct) or struct.__module__.startswith("croupier_engine.games.")


def is_a_packages(struct: Struct) -> bool:
    """Whether it belongs to a game that is not built in."""
    return struct.__module__.partition(".")[0] not in ("croupier", "croupier_engine")


def _request_name(struct: Struct) -> str:
    name = struct.__name__
    if issubclass(struct, Options):
        return f"{name}Changes"
    if issubclass(struct, Move) or name.startswith("New"):
        return f"{name.removeprefix('New')}Request"
    return name
