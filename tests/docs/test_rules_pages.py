"""The rules pages list exactly the options and the state that the games have."""

import json
import re
from pathlib import Path

import msgspec
import pytest

from croupier_engine.games import GAMES
from tests.support.engine.holdem import HOLDEM
from tests.support.engine.kings_cup import KINGS
from tests.support.engine.story import DEALER, DRINKING, STUD

DOCS = Path(__file__).parents[2] / "docs/games"
PAGES = {
    DEALER: "fuck-the-dealer.md",
    DRINKING: "good-bad-ugly.md",
    STUD: "stud.md",
    KINGS: "kings-cup.md",
    HOLDEM: "texas-holdem.md",
    **{game: f"{game}.md" for game in ("president", "cheat", "hearts")},
}


def rows(game, heading):
    section = (DOCS / PAGES[game]).read_text(encoding="utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| `")]


def as_written(default):
    return "absent" if default is msgspec.UNSET else "`" + json.dumps(default).strip('"') + "`"


@pytest.mark.parametrize("game", PAGES)
def test_a_page_lists_every_option_with_its_default(game):
    defaults = msgspec.structs.asdict(GAMES[game].rules_type())
    assert [row[:2] for row in rows(game, "Options")] == [
        [f"`{name}`", as_written(default)] for name, default in defaults.items()
    ]


@pytest.mark.parametrize("game", PAGES)
def test_a_page_lists_every_field_of_the_state(game):
    listed = [name for row in rows(game, "State") for name in re.findall(r"`(\w+)`", row[0])]
    assert sorted(listed) == sorted(GAMES[game].view_type.__struct_fields__)
