"""The code on the last release's pages runs, unchanged, against today's server."""

import json
import re
import sqlite3

import pytest

from tests.release.support.programs import output, running, shell_output
from tests.release.support.releases import DEALER, HOLDEM, LAST, MARKS, SHORT_RULES
from tests.support.api import Api, ok
from tests.support.servers import Server, eventually

pytestmark = MARKS

NODE_AS_A_BROWSER = ["node", "--no-warnings", "--experimental-websocket", "--experimental-eventsource", "-e"]


def commands_of(page):
    return "".join(LAST.blocks(page, "sh"))


def promised_by(script):
    """The guides show what a command prints in comments below it."""
    lines = re.findall(r"^# (.*)", script, re.MULTILINE)
    assert lines
    return lines


def test_the_readme_plays_a_round_with_curl_and_its_loop_plays_every_game(server):
    changes = [{"game": game, "rules": {game: SHORT_RULES[game]}} for game in LAST.games if game != DEALER]
    others = "".join(
        f"""curl -s -H "$HOST" $TABLE -X PATCH -d '{json.dumps(change)}' | jq -r '.events[].text'
        curl -s -H "$HOST" $TABLE/start -X POST | jq -r '.events[0].text'
        play
        """
        for change in changes
    )
    said = shell_output(commands_of("README.md") + others, server.url)
    assert "Bo guesses seven" in said
    finished = re.findall(r"^Round (\d+) is over", said, re.MULTILINE)
    assert finished == [str(number + 1) for number in range(len(LAST.games))]


@pytest.mark.parametrize("page", ["api.md", "following.md", "phone-apps.md"])
def test_a_guides_commands_print_what_it_says(server, page):
    script = commands_of(f"docs/{page}")
    assert shell_output(script, server.url).splitlines() == promised_by(script)


def test_the_commands_for_apps_print_what_their_guide_says(server, alpha):
    script = commands_of("docs/apps.md")
    try:
        said = shell_output(script, server.url, KEY=alpha.key)
    finally:
        for table_id in alpha.ids(pool="holdem-en"):  # it would play on by itself
            alpha.send("DELETE", f"/v1/tables/{table_id}")
    assert said.splitlines() == promised_by(script)


def test_the_leaderboard_adds_up_each_persons_chips(alpha):
    names = {}
    exec(LAST.blocks("docs/apps.md", "python")[0], names)
    db = sqlite3.connect(":memory:")
    db.executescript("CREATE TABLE scores (person, chips); CREATE TABLE feed (cursor)")
    db.execute("INSERT INTO feed VALUES (?)", (alpha.feed().cursor,))
    won = {"ann": 0, "bo": 0}
    for _ in range(2):
        party = alpha.table("", HOLDEM)
        for person in won:
            ok(party.send("Host", "POST", "/seats", {"name": person, "external_id": person}))
        for seat in party.start().act("Host", "fold")["table"]["seats"]:
            won[seat["external_id"]] += seat["chips"] - 200
        board = names["keep_score"](db, lambda path, **more: ok(alpha.send("GET", path, **more)))
    assert board == sorted(won.items(), key=lambda entry: -entry[1])
    assert board[0][1] > 0


def test_the_socket_example_moves_follows_and_ends_with_its_seat(server, api):
    (sit,) = LAST.blocks("docs/socket.md", "js")
    party = api.table().start("6H", dealer=0)
    use = f"""
        const seen = [];
        const move = sit("{server.url}", "{party.id}", "{party.tokens["Bo"]}",
          (update) => seen.push(...update.events), (problem) => console.log(problem.code));
        (async () => {{
          console.log(await move("deal").catch((problem) => problem.code));
          await move("guess", {{ guess: "2" }});
          console.log(JSON.stringify(seen));
          await fetch("{server.url}{party.path}/seats/1",
            {{ method: "DELETE", headers: {{ Authorization: "Bearer {party.tokens["Host"]}" }} }});
        }})();"""
    refusal, seen, ending = output(*NODE_AS_A_BROWSER, sit + use).splitlines()
    assert (refusal, ending) == ("action_not_available", "unauthorized")
    events = json.loads(seen)
    assert events == party.log()[: len(events)]
    assert "guessed" in [event["type"] for event in events]


def test_the_event_source_example_shows_every_event(server, api, tmp_path):
    (watch,) = LAST.blocks("docs/following.md", "js")
    party, screen = api.table(), tmp_path / "screen"
    use = (
        f'watch("{server.url}{party.path}", (update) => update.events.forEach((it) => console.log(it.text)));'
    )

    def shows_the_log():
        return screen.read_text("utf-8").splitlines() == [event["text"] for event in party.log()]

    with running(*NODE_AS_A_BROWSER, watch + use, printing_to=screen):
        eventually(shows_the_log, 60)
        party.start()
        eventually(shows_the_log)


def test_the_commands_for_a_backup_restore_it(tmp_path):
    back_up, restore = LAST.blocks("docs/running.md", "sh")
    with Server(tmp_path, data_dir="croupier-data") as server:
        party = Api(server.url).table().start()
        saved = party.view("Ann")
        shell_output(back_up, folder=tmp_path)
        lost = party.act("Host", "abandon")["next_after"]
    shell_output(restore, folder=tmp_path)
    with Server(tmp_path, data_dir="restored") as server:
        party = party.via(Api(server.url))
        assert party.view("Ann") == saved
        assert party.poll(after=lost)["reset"]
