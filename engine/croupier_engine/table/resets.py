"""Turns a PATCH's `reset` list into nulls. The list is for clients that cannot send null."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from croupier_engine.declarations import Struct, fields_of
from croupier_engine.game import GAMES
from croupier_engine.language.typed import spelled
from croupier_engine.language.words import listed
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.shapes import Options
from croupier_engine.table.state.requests import TableChanges
from croupier_engine.table.state.settings import FIXED_AT_CREATION, Settings

Path = tuple[str, ...]
Tree = dict[str, "Tree"]  # a group's members by name; a single value has none


def as_nulls(changes: TableChanges, game: str) -> TableChanges:
    """Replaces each name in `reset` with a null. The rules of `game` may be named without a path."""
    if not changes.reset:
        return changes
    tree: Tree = {
        "settings": _tree_of(Settings),
        "rules": {name: _tree_of(it.rules_type) for name, it in GAMES.items()},
        "external_id": {},
        "metadata": {},
    }
    body = sent = {name: value for name, value in asdict(changes).items() if value is not UNSET}
    for place, name in enumerate(changes.reset):
        field = f"reset[{place}]"
        path, members = _resolve_name(tree, name, game, field)
        if not members and _is_set(sent, path):
            raise invalid(field, f"`{'.'.join(path)}` is both set and reset. Leave out one of the two.")
        for single in _leaf_paths(path, members):
            body = _with_null(body, single)
    return replace(TableChanges(**body), reset=())


def _tree_of(options: Struct) -> Tree:
    return {
        name: _tree_of(it.struct) if it.struct and issubclass(it.struct, Options) else {}
        for name, it in fields_of(options).items()
    }


def _resolve_name(tree: Tree, name: str, game: str, field: str) -> tuple[Path, Tree]:
    steps = tuple(map(spelled, name.split(".")))
    if (members := _at(tree, steps)) is not None:
        return steps, members
    paths = [(*start, *steps) for start in (("settings",), ("rules",), ("rules", game))]
    found = [(path, members) for path in paths if (members := _at(tree, path)) is not None]
    if len(found) > 1:
        either = listed((".".join(path) for path, _ in found), "or")
        raise invalid(field, f"Send {either}: it could be either.")
    if not found:
        raise _unknown(tree, steps, game, field)
    return found[0]


def _unknown(tree: Tree, steps: Path, game: str, field: str) -> Refusal:
    elsewhere = [f"rules.{other}.{steps[-1]}" for other, rules in tree["rules"].items() if steps[-1] in rules]
    advice = (
        f"For that rule, send {listed(elsewhere, 'or')}."
        if elsewhere
        else f"Send a setting, a rule of {game}, or a path such as rules.{game}. GET /v1/games lists them."
    )
    return invalid(field, f"There is nothing of that name to reset. {advice}")


def _at(tree: Tree, path: Path) -> Tree | None:
    for step in path:
        if step not in tree:
            return None
        tree = tree[step]
    return tree


def _leaf_paths(path: Path, members: Tree) -> Iterator[Path]:
    """The path of each single value in a group. Settings that are fixed at creation are skipped."""
    if not members:
        yield path
    for name, inner in members.items():
        if not (path == ("settings",) and name in FIXED_AT_CREATION):
            yield from _leaf_paths((*path, name), inner)


def _is_set(body: Any, path: Path) -> bool:
    for step in path:
        if not isinstance(body, Mapping):
            break
        body = body.get(step)
    return body is not None


def _with_null(body: Mapping[str, Any], path: Path) -> dict[str, Any]:
    """Sets that path to null, unless the body already gives a value for it or a null for its group."""
    step, rest = path[0], path[1:]
    if not rest:
        return {step: None, **body}
    inner = body.get(step, {})
    return {**body, step: _with_null(inner, rest) if isinstance(inner, Mapping) else inner}
