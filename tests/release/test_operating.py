"""What an operator set up for the last release goes on working: commands, settings, metrics and rules."""

import re

import pytest

from tests.release.support import differences
from tests.release.support.programs import output
from tests.release.support.releases import DEALER, LAST, MARKS
from tests.support.api import Api, ok
from tests.support.apps import Backend, declared
from tests.support.manual import page
from tests.support.metrics import families, total
from tests.support.replies import assert_kept
from tests.support.servers import CROUPIER, RedisServer, Server, eventually

pytestmark = MARKS


@pytest.fixture(scope="module")
def old(tmp_path_factory, receiver):
    with LAST.server(tmp_path_factory.mktemp("old"), **declared("quiz", receiver)) as server:
        yield server


def names_in_help(program, *words):
    """Every flag and variable, and every command with its own, each after the words that lead to it."""
    said = output(*program, *words, "--help")
    names = {(*words, name) for name in re.findall(r"--[a-z-]+|CROUPIER_\w+", said)}
    for listed in re.findall(r"\{([a-z,-]+)\}\s+\.\.\.", said):
        for command in listed.split(","):
            names |= {(*words, command)} | names_in_help(program, *words, command)
    return names


def test_every_command_flag_and_variable_is_still_there():
    released = names_in_help([LAST.croupier])
    assert {("--version",), ("serve", "CROUPIER_API_KEYS"), ("tables", "list", "--app")} <= released
    assert released - names_in_help(CROUPIER) == set()


def test_each_module_that_the_docs_ran_has_become_a_command():
    pages = "".join(path.read_text("utf-8") for path in LAST.folder.glob("docs/*.md"))
    assert {*re.findall(r"python3? -m (croupier[\w.]*)", pages)} == {*differences.COMMANDS}
    for command in differences.COMMANDS.values():
        assert output(*CROUPIER, command, "--help").startswith(f"usage: croupier {command}")


def defaults_on(text):
    """From the tables of the server's variables and an app's. One with no default has an empty one."""
    return dict(re.findall(r"^\| `([A-Z_]+)` \| (?:`([^`]+)` )?\|", text, re.MULTILINE))


def test_every_variable_keeps_its_default():
    """tests/docs checks that today's page agrees with the code."""
    before, now = defaults_on(LAST.page("docs/running.md")), defaults_on(page("docs/operating/running.md"))
    assert {name for name in before if before[name] != now.get(name)} == differences.DEFAULTS


def test_a_server_starts_with_every_variable_as_the_release_documented_it(tmp_path, receiver):
    documented = defaults_on(LAST.page("docs/running.md"))
    settings = {
        name.lower().removeprefix("croupier_") if "CROUPIER_" in name else f"app_quiz_{name.lower()}": default
        for name, default in documented.items()
    }
    with RedisServer(tmp_path) as store:
        settings |= declared("quiz", receiver) | {
            "port": 0,
            "redis_url": store.url,
            "max_address_streams": 100,
            "joins_per_minute": 100,
            "trusted_proxies": "10.0.0.0/8",
            "api_keys": "a,b",
        }
        assert len(settings) == len(documented)
        assert "" not in settings.values()
        with Server(tmp_path, **settings) as today:
            api, table = Api(today.url), {"game": DEALER}
            assert api.post("/v1/tables", table).status_code == 401
            assert api.post("/v1/tables", table, headers={"X-API-Key": "b"}).status_code == 201
            assert Backend(api, "quiz").send("POST", "/v1/tables", table).status_code == 201
    assert "is not a setting" not in today.log


def series(server, api):
    """Once an app has made a request and been sent a webhook, so that each metric has its labels."""
    Backend(api, "quiz").table()
    eventually(lambda: total(server, "croupier_webhooks_total"))
    return {
        (sample.name, family.type, *sorted(sample.labels))
        for family in families(server)
        for sample in family.samples
    }


def test_every_metric_keeps_its_name_type_and_labels(old, quiz_server):
    released = series(old, LAST.api(old))
    documented = re.findall(r"^\| `(croupier_\w+)`", LAST.page("docs/monitoring.md"), re.MULTILINE)
    assert {name.removesuffix("_total") for name in documented} == {it.name for it in families(old)}
    assert released - series(quiz_server, Api(quiz_server.url)) == set()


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


def test_every_house_rule_and_table_setting_keeps_its_values_and_default(old, api):
    assert_kept(catalogue(LAST.api(old)), catalogue(api), ignoring={"help"})
