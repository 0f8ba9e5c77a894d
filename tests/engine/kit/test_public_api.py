"""What `croupier_engine` offers by name, and how the core describes itself."""

import ast
import inspect
import re
from enum import Enum

import pytest

import croupier_conformance
import croupier_engine
from croupier_engine import GAMES
from tests.support.servers import ROOT

PUBLIC = {name: getattr(it, name) for it in (croupier_engine, croupier_conformance) for name in it.__all__}
CONSTANTS = {"GAMES", "PACK", "RANKS", "Card"}  # which can carry no docstring, so only the page explains them


def has_own_docstring(it):
    """Not one that is inherited, or made up by `dataclass` or `NamedTuple`."""
    text = vars(it).get("__doc__") if inspect.isclass(it) else it.__doc__
    return bool(text) and not text.startswith(f"{it.__name__}(")


@pytest.mark.parametrize("name", sorted(PUBLIC.keys() - CONSTANTS))
def test_a_public_name_has_a_docstring_and_a_signature_with_named_and_typed_parameters(name):
    it = PUBLIC[name]
    members = vars(it) if inspect.isclass(it) else {}
    fields = members.get("__annotations__", ())
    methods = [getattr(it, name) for name in members if not name.startswith("_") and name not in fields]
    for part in (
        it,
        *(method for method in methods if inspect.isfunction(method) or inspect.ismethod(method)),
    ):
        assert has_own_docstring(part), part
        if inspect.isclass(part) and issubclass(part, Enum | Exception) and "__init__" not in members:
            continue
        for parameter in inspect.signature(part).parameters.values():
            assert parameter.kind is not parameter.VAR_POSITIONAL, part
            is_typed = parameter.annotation is not parameter.empty or inspect.isbuiltin(part)
            assert is_typed or parameter.name == "self", part


def test_the_page_explains_every_public_name():
    page = (ROOT / "docs/games/writing-a-game.md").read_text()
    assert [name for name in croupier_engine.__all__ if not re.search(rf"\b{name}\b", page)] == []


def test_no_description_in_the_core_names_a_game():
    folders = [game.catalogues.rpartition(".")[2] for game in GAMES.values()]
    titles = [title for game in GAMES.values() for title in (game.title, game.store_title, game.id)]
    naming = re.compile(rf"\b({'|'.join(map(re.escape, [*folders, *titles]))}|hold'em)\b", re.IGNORECASE)
    sources = [path for top in ("engine", "conformance", "service") for path in (ROOT / top).rglob("*.py")]
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in sources
        if "games" not in path.relative_to(ROOT).parts
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and naming.search(node.value)
    ]
    assert found == []
