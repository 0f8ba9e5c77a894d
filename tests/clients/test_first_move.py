"""The clients' guide works as it is written, but for the server's address and the checkout's place."""

import json
import re

import pytest

from tests.clients.programs import GENERATED, on_dotnet, on_the_jvm, output
from tests.support.servers import ROOT

PAGE = (ROOT / "docs/guides/clients.md").read_text()
OPENING, *_SECTIONS = PAGE.split("\n## ")
SECTIONS = {section.partition("\n")[0]: section for section in _SECTIONS}
LOCAL_ADDRESS = re.compile(r"http://(localhost|127\.0\.0\.1)(:\d+)?/?")
# The page leaves compiling these to the reader's own build, so scripts/clients.sh does it.
BUILT_WITH_THE_CLIENT = {
    "Kotlin": ("kotlin", on_the_jvm("kotlin", "FirstMoveKt")),
    "Java": ("java", on_the_jvm("java", "FirstMove")),
    "C#": ("csharp", on_dotnet("FirstMove")),
}


def as_script(text):
    """Commands as they are, and each program saved under the name in its first line."""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        yield block if language == "sh" else f"cat >{block.split()[1]} <<'END'\n{block}END\n"


def follow(server, folder, *sections):
    script = "".join(as_script(OPENING + "".join(SECTIONS[name] for name in sections)))
    script = script.replace("http://localhost:8000", server.url).replace("~/croupier", str(ROOT))
    return output("bash", "-e", "-o", "pipefail", "-c", script, cwd=folder)


def check_the_move(said):
    assert re.fullmatch(r"Bo guesses seven: (right|it is higher|it is lower)\.", said.splitlines()[-1])


def sources(folder):
    """Without the default address, which is wherever the spec came from."""
    paths = [path for path in folder.rglob("*") if path.suffix in (".kt", ".java", ".cs")]
    return {path.relative_to(folder): LOCAL_ADDRESS.sub("", path.read_text()) for path in paths}


@pytest.mark.sdks
@pytest.mark.parametrize("language", ["Python", "TypeScript", "Go", "Shell"])
def test_the_commands_lead_to_a_first_move(server, tmp_path, language):
    check_the_move(follow(server, tmp_path, language))


@pytest.mark.sdks
@pytest.mark.parametrize("language", BUILT_WITH_THE_CLIENT)
def test_the_commands_generate_the_client_on_which_the_program_makes_a_first_move(server, tmp_path, language):
    folder, command = BUILT_WITH_THE_CLIENT[language]
    follow(server, tmp_path, "Generating with a config", language)
    assert sources(tmp_path / "croupier" / "src") == sources(GENERATED / folder / "src")
    (program,) = tmp_path.glob("FirstMove.*")
    assert program.read_text() == (GENERATED / folder / program.name).read_text()
    check_the_move(output(*command, CROUPIER=server.url))


def test_the_page_installs_the_versions_that_are_pinned():
    packages = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    pins = (ROOT / "requirements" / "sdks.txt").read_text().split() + [
        f"{n}@{v}" for n, v in packages.items()
    ]
    named = re.findall(r"\S+(?:==|@)\d[\d.]+", PAGE)
    assert len(named) == 7
    assert [name for name in named if name not in pins] == []
