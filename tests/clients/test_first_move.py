"""docs/clients.md works exactly as it is written, but for the server's address."""

import json
import re

import pytest

from tests.clients.programs import output
from tests.support.servers import ROOT

PAGE = (ROOT / "docs" / "clients.md").read_text()
OPENING, *_SECTIONS = PAGE.split("\n## ")
SECTIONS = {section.partition("\n")[0]: section for section in _SECTIONS}


def as_script(text):
    """Commands as they are, and each program saved under the name in its first line."""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        yield block if language == "sh" else f"cat >{block.split()[1]} <<'END'\n{block}END\n"


@pytest.mark.sdks
@pytest.mark.parametrize("language", ["Python", "TypeScript", "Go", "Shell"])
def test_the_commands_lead_to_a_first_move(server, tmp_path, language):
    script = "".join(as_script(OPENING + SECTIONS[language])).replace("http://localhost:8000", server.url)
    said = output("bash", "-e", "-o", "pipefail", "-c", script, cwd=tmp_path)
    assert re.fullmatch(r"Bo guesses seven: (right|it is higher|it is lower)\.", said.splitlines()[-1])


def test_the_page_installs_the_versions_that_are_pinned():
    packages = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    pins = (ROOT / "requirements" / "sdks.txt").read_text().split() + [
        f"{n}@{v}" for n, v in packages.items()
    ]
    named = re.findall(r"\S+(?:==|@)\d[\d.]+", PAGE)
    assert len(named) == 6
    assert [name for name in named if name not in pins] == []
