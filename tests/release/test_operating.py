"""What an operator set up for the release goes on working: variables, flags, metrics and house rules."""

import re
import subprocess

import pytest

from tests.release.support import checkout
from tests.release.support.checkout import FOLDER, MARKS, old_api, old_server
from tests.release.support.metrics import families
from tests.support.api import Api, ok
from tests.support.replies import assert_kept
from tests.support.servers import CROUPIER, Server, environment

pytestmark = [*MARKS, pytest.mark.usefixtures("release_server")]


@pytest.fixture(scope="module")
def release(tmp_path_factory, release_server):
    with old_server(tmp_path_factory.mktemp("old")) as server:
        yield server


def names_in_help(command, *words):
    """Its commands, flags and variables."""
    said = subprocess.run(
        [*command, *words, "--help"], env=environment(), capture_output=True, text=True, check=True
    ).stdout
    commands = ",".join(re.findall(r"\{([a-z,-]+)\}", said))
    return {*re.findall(r"--[a-z-]+|CROUPIER_\w+", said), *re.findall(r"[a-z-]+", commands)}


@pytest.mark.parametrize(
    ("words", "some"), [((), {"spec", "--version"}), (("serve",), {"--redis-url", "CROUPIER_API_KEYS"})]
)
def test_every_command_flag_and_variable_is_still_there(words, some):
    released = names_in_help([checkout.CROUPIER], *words)
    assert some <= released
    assert released - names_in_help(CROUPIER, *words) == set()


def test_a_server_starts_with_every_variable_as_the_release_documented_it(tmp_path, release):
    page = (FOLDER / "docs/running.md").read_text()
    documented = re.findall(r"^\| `CROUPIER_(\w+)` \| `([^`]+)` \|", page, re.MULTILINE)
    settings = {name.lower(): default for name, default in documented}
    settings |= {
        "port": 0,
        "redis_url": release.redis_url,
        "trusted_proxies": "10.0.0.0/8",
        "api_keys": "a,b",
    }
    variables = {name for name in names_in_help([checkout.CROUPIER], "serve") if name.isupper()}
    assert {f"CROUPIER_{name.upper()}" for name in settings} == variables

    with Server(tmp_path, **settings) as today:
        api, table = Api(today.url), {"game": checkout.DEALER}
        assert api.post("/v1/tables", table).status_code == 401
        assert api.post("/v1/tables", table, headers={"X-API-Key": "b"}).status_code == 201
    assert "is not a setting" not in today.log


def series(server):
    return {
        (sample.name, family.type, *sorted(sample.labels))
        for family in families(server)
        for sample in family.samples
    }


def test_every_metric_keeps_its_name_type_and_labels(release, server, api):
    for each in (old_api(release), api):
        each.table()
    documented = re.findall(r"^\| `(croupier_\w+)`", (FOLDER / "docs/running.md").read_text(), re.MULTILINE)
    assert {name.removesuffix("_total") for name in documented} == {it.name for it in families(release)}
    assert series(release) - series(server) == set()


def described(options):
    """By name, with each known value as a key, so that either may be added to."""
    by_name = {option["name"]: option for option in options}
    for kind in (option["string"] for option in options if "choices" in option.get("string", ())):
        kind["choices"] = dict.fromkeys(kind["choices"], True)
    return by_name


def catalogue(api):
    listed = ok(api.get("/v1/games"))
    games = {game["id"]: game | {"options": described(game["options"])} for game in listed["games"]}
    return {"games": games, "settings": described(listed["settings"])}


def test_every_house_rule_and_table_setting_keeps_its_values_and_default(release, api):
    assert_kept(catalogue(old_api(release)), catalogue(api))
