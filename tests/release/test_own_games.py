"""A game that was written by the last release's guide works on today's engine. Low Card is its example."""

import json
import re
import shutil
import sys

import pytest

from tests.release.support import differences
from tests.release.support.programs import EXAMPLES, output
from tests.release.support.releases import LAST, MARKS
from tests.support.api import Api, by_its_own_spec, code
from tests.support.servers import CROUPIER, RedisServer, Server

pytestmark = MARKS

GUIDE = "docs/writing-a-game.md"
LIST_THE_ENGINES_NAMES = """
import json, croupier_engine as engine
names = list(engine.__all__)
for name in engine.__all__:
    if isinstance(kind := getattr(engine, name), type):
        fields = [field for base in kind.__mro__ for field in getattr(base, "__annotations__", ())]
        names += [f"{name}.{member}" for member in [*dir(kind), *fields] if not member.startswith("_")]
print(json.dumps(names))
"""


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return shutil.copytree(EXAMPLES / "low-card", tmp_path_factory.mktemp("low-card") / "source")


@pytest.fixture(scope="module")
def site(source):
    """Where pip has built and installed the package."""
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    output(sys.executable, "-m", "pip", "install", *offline, "--target", source.parent / "site", source)
    return source.parent / "site"


def test_the_package_passes_its_own_tests(source, site):
    (source / "pytest.ini").touch()  # so that no folder above it can configure pytest
    said = output(
        sys.executable, "-m", "pytest", folder=source, PYTHONPATH=site, PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
    )
    assert " 2 passed" in said


def test_the_package_passes_strict_type_checks(source):
    assert output(sys.executable, "-m", "mypy", "--strict", "low_card", folder=source).startswith("Success")


def test_the_conformance_command_passes_the_game(site):
    said = output(*CROUPIER, "conformance", "low_card", "--tables", "2", folder=site, PYTHONPATH=site)
    assert said.startswith("Low Card kept every promise.")


def test_the_catalogues_command_keeps_the_games_translations(source, tmp_path):
    spanish = shutil.copytree(source / "low_card", tmp_path / "low_card") / "locale/es.po"
    translated = re.findall(r'^msgstr(?:\[\d\])? ".+"$', spanish.read_text("utf-8"), re.MULTILINE)
    output(*CROUPIER, "catalogues", "low_card", folder=tmp_path)
    assert translated
    assert {*translated} <= {*spanish.read_text("utf-8").splitlines()}


def test_the_guides_script_prints_what_it_says(site):
    script = LAST.blocks(GUIDE, "python")[-1]
    said = output(sys.executable, "-c", script, folder=site, PYTHONPATH=site)
    assert said.splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE)


def test_the_engine_has_every_exported_name_and_every_member_that_the_guide_mentions(tmp_path):
    old, new = (
        {*json.loads(output(python, "-c", LIST_THE_ENGINES_NAMES, folder=tmp_path))}
        for python in (LAST.python, sys.executable)
    )
    code_in_the_guide = " ".join(re.findall(r"```.*?```|`.*?`", LAST.page(GUIDE), re.DOTALL))
    mentioned = {*re.findall(r"\w+", code_in_the_guide)}
    promised = {name for name in old if "." not in name or name.partition(".")[2] in mentioned}
    assert {"Game", "Game.offers", "Play.shuffle", "Sight.cards"} <= promised
    assert promised - new - differences.ENGINE_NAMES == set()


def test_a_round_that_the_release_stored_plays_on_where_the_game_is_and_is_a_503_elsewhere(site, tmp_path):
    with_the_game = ["env", f"PYTHONPATH={site}"]
    with (
        RedisServer(tmp_path) as store,
        Server(tmp_path / "old", [*with_the_game, LAST.croupier], redis_url=store.url) as old,
        Server(tmp_path / "new", [*with_the_game, *CROUPIER], redis_url=store.url) as today,
        Server(tmp_path / "plain", redis_url=store.url) as without,
    ):
        party = by_its_own_spec(old).table("Ann Bo", "low_card", settings={"language": "es"}, hand_size=1)
        laid = party.start("3H KS").act("Bo", "lay", card="3H", key="k")
        assert code(party.via(Api(without.url)).send("Host", "GET")) == (503, "store_unavailable")

        party = party.via(by_its_own_spec(today))
        differences.assert_kept(laid, party.act("Bo", "lay", card="3H", key="k"))
        last = party.act("Ann", "say", text="juego K♠")

    assert last["events"][0]["text"] == "Ann juega K♠."
    assert last["table"]["status"] == "finished"
    assert [seat["drinks"] for seat in last["table"]["seats"]] == [0, 1]
