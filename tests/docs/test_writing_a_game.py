"""The page "Writing a game": its code is the example package's, which is installed and played."""

import re

import pytest

from tests.support.api import by_its_own_spec, ok
from tests.support.games.packages import (
    finding,
    install,
    private_imports,
    python_with,
    run_own_tests,
)
from tests.support.manual import blocks, page
from tests.support.servers import ROOT, Server, croupier

pytestmark = pytest.mark.usefixtures("registry_restored")

GUIDE = "docs/games/writing-a-game.md"
PACKAGE = ROOT / "docs" / "examples" / "low-card"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Where pip has built and installed the package."""
    return install(PACKAGE, tmp_path_factory.mktemp("low-card"))


def test_the_page_shows_every_file_of_the_package_as_it_is():
    shown = dict(
        re.findall(r"\]\(\.\./examples/low-card/([^)]+)\):\n\n```\w+\n(.*?)```", page(GUIDE), re.DOTALL)
    )
    files = [*PACKAGE.rglob("*.py"), PACKAGE / "pyproject.toml"]
    assert shown == {path.relative_to(PACKAGE).as_posix(): path.read_text() for path in files}
    (excerpt,) = blocks(GUIDE, "po")
    assert excerpt in (PACKAGE / "low_card" / "locale" / "es.po").read_text()


def test_every_other_example_on_the_page_is_from_a_game_that_is_tested():
    games = [*PACKAGE.parent.rglob("*.py"), *(ROOT / "engine/croupier_engine/games").rglob("*.py")]
    sources = [re.sub(r"(?m)^ +", "", path.read_text()) for path in games]
    for block in blocks(GUIDE, "python")[:-1]:
        assert any(re.sub(r"(?m)^ +", "", block) in source for source in sources), block


def test_the_package_imports_only_public_names():
    assert private_imports(PACKAGE / "low_card") == set()


def test_the_installed_game_passes_its_own_tests_with_no_test_runner(site):
    assert run_own_tests(site, PACKAGE / "tests" / "test_low_card.py") == 2


def test_the_command_finds_the_installed_game_by_its_id(site):
    done = croupier("conformance", "low_card", "--tables", "2", folder=site, variables=finding(site))
    assert done.returncode == 0
    assert done.stdout.startswith("Low Card kept every promise. Tables: 2, from seed 0.")


def test_the_pages_script_prints_what_it_says(site):
    script = blocks(GUIDE, "python")[-1]
    assert python_with(site, "-c", script).splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE)


def test_the_installed_game_is_played_over_http_in_its_own_spanish(site, tmp_path):
    with Server(tmp_path, variables=finding(site)) as server:
        api = by_its_own_spec(server)
        assert ok(api.get("/v1/games/low_card", params={"language": "es"}))["title"] == "Carta baja"
        party = api.table("Ann Bo", "low_card", settings={"language": "es"}, hand_size=1).start("3H KS")
        assert party.view("Bo")["actions"][0]["inputs"][0]["choices"] == ["3H"]
        assert party.view("Host")["actions"] == []
        assert party.act("Bo", "say", text="juego 3♥")["events"][0]["text"] == "Bo juega 3♥."
        party.patch(settings={"language": "de"})
        last = party.act("Ann", "lay", card="KS")
    assert last["events"][0]["text"] == "Ann spielt K♠.", "the kit's own texts are translated"
    assert "Bo is lowest." in [it["text"] for it in last["events"]], (
        "with no catalogue, a text stays in English"
    )
    assert [seat["drinks"] for seat in last["table"]["seats"]] == [0, 1]
