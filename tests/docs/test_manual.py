"""The README and the guides: their examples run, and their tables agree with the code."""

import re

import pytest
from msgspec import UNSET

from croupier.api.http.problems import CODES
from croupier.config.settings import SETTINGS, Config, read_config, variables
from croupier_engine.games import GAMES
from croupier_engine.table.state.settings import Settings
from tests.support.api import Api, ok
from tests.support.engine.kings_cup import KINGS
from tests.support.engine.story import DEALER, DRINKING, enough_for
from tests.support.manual import blocks, page, run_shell
from tests.support.servers import ROOT, ForkedServer

DOCUMENTS = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*/*.md"))]
REPOSITORY_PATH = re.compile(
    r"(?<![\w/.-])(?:conformance|deploy|docs|engine|openapi(?!/generated)|scripts|service|tests)/[\w/.-]*"
)


# Each move of the README's loop starts four processes, so long games are cut short: (rules, top of the deck).
SHORT_ROUNDS = {DRINKING: ({"bus_length": 1}, ""), KINGS: ({}, "2H 4H KH KS KD KC")}
SHORT_WAITS = {"cheat": {"challenge_seconds": 1}}


def test_the_readme_plays_a_round_with_curl(server, api):
    opening, loop = blocks("README.md", "sh")
    *said, url, host = run_shell(f'{opening}echo "$TABLE"; echo "$HOST"', server.url).splitlines()
    assert "Bo guesses seven" in "".join(said)
    path, token = url.removeprefix(server.url), host.split()[-1]
    table = ok(api.get(path, token=token))
    while table["state"][DEALER]["cards_left"] > 3:  # as the loop would
        move = {"seat": table["actions"][0]["seat"], "text": table["actions"][0]["buttons"][0]["text"]}
        table = ok(api.post(f"{path}/say", move, token=token))["table"]
    assert rounds_ended_by(loop, url, token) == ["1"]


@pytest.mark.parametrize("game", [game for game in GAMES if game != DEALER])
def test_the_readmes_loop_plays_every_other_game(api, game):
    rules, top = SHORT_ROUNDS.get(game, (SHORT_WAITS.get(game, {}), ""))
    names = "Ann Bo" if game in SHORT_ROUNDS else enough_for(game)
    party = api.table(names, game, settings={"auto_deal": True}, **rules).start(top)
    while fewest_in_a_hand(table := party.view("Host")) > 2:  # as the loop would
        action = party.hosted_actions(table)[0]
        party.act("Host", "say", seat=action["seat"], text=action["buttons"][0]["text"])
    assert rounds_ended_by(blocks("README.md", "sh")[1], api.url + party.path, party.tokens["Host"]) == ["1"]


def fewest_in_a_hand(table):
    """Of the games that deal out the whole pack, and 0 for the others."""
    places = table["state"][table["game"]].get("places", ())
    return min((it["face_down"] for it in places if it["place"] == "hand"), default=0)


def rounds_ended_by(loop, url, token):
    said = run_shell(f"TABLE={url}; HOST='Authorization: Bearer {token}'\n{loop}")
    return re.findall(r"^Round (\d) is over", said, re.MULTILINE)


@pytest.mark.parametrize(
    "name", ["api.md", "following.md", "layout.md", "live-tables.md", "phone-apps.md", "poker-night.md"]
)
def test_a_guides_examples_print_what_it_says(server, name):
    script = "".join(blocks(f"docs/guides/{name}", "sh"))
    assert run_shell(script, server.url).splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE)


def test_a_backup_restores_as_the_page_says(tmp_path):
    back_up, restore = blocks("docs/operating/running.md", "sh")
    with ForkedServer(tmp_path, data_dir="croupier-data") as server:
        party = Api(server.url).table().start()
        saved = party.view("Ann")
        run_shell(back_up, folder=tmp_path)
        lost = party.act("Host", "abandon")["next_after"]
    run_shell(restore, folder=tmp_path)
    with ForkedServer(tmp_path, data_dir="restored") as server:
        party = party.via(Api(server.url))
        assert party.view("Ann") == saved
        assert party.poll(after=lost)["reset"]


def test_each_of_the_servers_settings_is_listed_once_with_its_default():
    listed = re.findall(
        r"^\| `(CROUPIER_\w+)` \| `?([^`|]*?)`? ?\|", page("docs/operating/running.md"), re.MULTILINE
    )
    assert [name for name, _ in listed] == variables()
    assert read_config({}, dict(listed)) == Config()
    assert [bool(default) for _, default in listed] == [it.default not in (None, ()) for it in SETTINGS]


def test_the_api_guide_lists_every_setting_and_error_code():
    guide = page("docs/guides/api.md")
    for name in Settings.__struct_fields__:
        default = getattr(Settings(), name)
        assert f"| `{name}` | {'absent' if default is UNSET else str(default).lower()} |" in guide
    rows = re.findall(r"^\| (\d{3}) \| (.*) \|$", guide, re.MULTILINE)
    listed = {name: int(status) for status, names in rows for name in re.findall(r"\w+", names)}
    assert listed == {name: status for name, (status, _) in CODES.items()}


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.name)
def test_every_link_leads_somewhere(document):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", document.read_text()):
        linked = document.parent / target if target else document
        assert linked.exists()
        assert not heading or re.search(f"^#+ {heading.replace('-', ' ')}$", linked.read_text(), re.I | re.M)


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.name)
def test_every_repository_path_in_backticks_exists(document):
    prose = re.sub(r"```.*?```|\[`[^`]*`\]", "", document.read_text(), flags=re.DOTALL)  # no blocks or links
    paths = REPOSITORY_PATH.findall(" ".join(re.findall(r"`([^`]+)`", prose)))
    assert [path for path in paths if not any(ROOT.glob(path.replace("GAME", "*")))] == []


def test_the_files_that_the_page_on_play_lists_exist():
    rows = re.findall(r"^\| (`.*?) \|", page("docs/guides/play.md"), re.MULTILINE)
    paths = re.findall(r"`(.*?)`", " ".join(rows))
    assert paths
    assert [path for path in paths if not (ROOT / "service/croupier/play" / path).exists()] == []


def test_the_readme_lists_every_page():
    pages = {path.relative_to(ROOT).as_posix() for path in DOCUMENTS} - {"README.md"}
    assert pages - set(re.findall(r"\]\((.*?)\)", page("README.md"))) == set()
