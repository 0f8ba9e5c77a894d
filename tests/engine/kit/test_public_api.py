"""The guide covers all that `croupier_engine` exports, and the core's descriptions name no game."""

import ast
import re

import croupier_engine
from croupier_engine import GAMES, SUITS
from tests.support.servers import ROOT


def test_the_page_explains_every_public_name():
    page = (ROOT / "docs/games/writing-a-game.md").read_text()
    assert [name for name in croupier_engine.__all__ if not re.search(rf"\b{name}\b", page)] == []


def test_no_description_in_the_core_names_a_game():
    folders = [game.catalogues.rpartition(".")[2] for game in GAMES.values()]
    titles = [title for game in GAMES.values() for title in (game.title, game.store_title, game.id)]
    names = [name for name in (*folders, *titles) if name and name.lower() not in SUITS.values()]
    naming = re.compile(rf"\b({'|'.join(map(re.escape, names))}|hold'em)\b", re.IGNORECASE)
    sources = [path for top in ("engine", "conformance", "service") for path in (ROOT / top).rglob("*.py")]
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in sources
        if "games" not in path.relative_to(ROOT).parts
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and naming.search(node.value)
    ]
    assert found == []
