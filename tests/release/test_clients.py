"""The release's four example clients, generated from the release's spec, play on today's server."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

from tests.release.support.checkout import FOLDER, GAMES, MARKS
from tests.support.api import ok

pytestmark = MARKS

COMMANDS = {
    "python": [FOLDER / ".tools/generators/bin/python", "openapi/examples/python/play.py"],
    "typescript": ["node", "openapi/generated/typescript/play.mjs"],
    "go": [FOLDER / "openapi/generated/play-go"],
    "shell": [FOLDER / "openapi/examples/shell/play.sh"],
}


def play(command, url):
    variables = os.environ | {"PYTHONPATH": "openapi/generated/python", "no_proxy": "127.0.0.1"}
    done = subprocess.run(
        [*command, url], cwd=FOLDER, env=variables, capture_output=True, text=True, timeout=280
    )
    assert done.returncode == 0, done.stdout[-1000:] + done.stderr
    return done.stdout.splitlines()


def check_the_evening(api, games, lines):
    """The client finished a round of each game, and printed what the server says happened."""
    opening, refusal, cap, *story = lines
    events, page = [], {"next_after": 0, "has_more": True}
    while page["has_more"]:
        path = f"/v1/tables/{opening.removeprefix('Table ')}/events"
        page = ok(api.get(path, params={"after": page["next_after"]}))
        events += page["events"]
    started = [event["round_started"]["game"] for event in events if "round_started" in event]
    endings = [event["round_ended"]["reason"] for event in events if "round_ended" in event]

    assert refusal.startswith("Refused: ")
    assert cap == "At most 3 sips at a time."
    assert started == games
    assert len(endings) == len(games)
    assert not {"abandoned", "not_enough_players"} & {*endings}
    ledger = [f"{it['name']}: {it['drinks']} sips, {it['chips']} chips" for it in page["table"]["seats"]]
    assert story == [event["text"] for event in events] + ledger


def test_each_client_plays_every_game_that_the_server_lists(api, release_clients, subtests):
    games = [game["id"] for game in ok(api.get("/v1/games"))["games"]]
    assert {*GAMES} <= {*games}
    with ThreadPoolExecutor(len(COMMANDS)) as threads:
        runs = {language: threads.submit(play, command, api.url) for language, command in COMMANDS.items()}
    for language, run in runs.items():
        with subtests.test(language):
            check_the_evening(api, games, run.result())
