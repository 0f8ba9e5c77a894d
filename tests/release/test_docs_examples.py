"""The programs in the release's docs, against today's server."""

import json
import re
import subprocess
import sys

import pytest

from tests.release.support.checkout import DEALER, DRINKING, FOLDER, GAMES, MARKS
from tests.support.servers import Server, eventually

pytestmark = MARKS

EXAMPLES = FOLDER / "docs" / "examples"


def output(*command, given=""):
    done = subprocess.run(command, input=given, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_chat_bot_runs_a_table(tmp_path):
    """It creates its table with an empty bearer, which only a server that declares no app lets pass."""
    messages = "Ann: join\nBo: join\nAnn: start\nAnn: cards\nBo: guess seven\nAnn: abandon\n"
    with Server(tmp_path) as server:
        said = output(sys.executable, "-I", EXAMPLES / "chat_bot.py", server.url, DEALER, given=messages)
    for line in ("Bo sits down", r"\(privately to Ann\) \w+[CDHS]$", "Bo guesses seven", "Round 1 is over"):
        assert re.search(f"^{line}", said, re.MULTILINE), said


def test_the_phone_joins_plays_a_round_and_shows_every_event(api, tmp_path):
    party, screen = api.table("Robo*", DRINKING, settings={"auto_deal": True}), tmp_path / "screen"
    with screen.open("w") as shown:
        phone = subprocess.Popen(["node", EXAMPLES / "phone.mjs", api.url, party.code, "Eve"], stdout=shown)
    try:
        joined = eventually(lambda: (table := party.view())["seats"][1:] and table["version"], 60)
        party.start()
        eventually(lambda: party.view()["status"] == "finished", 120)
        texts = [event["text"] for event in party.log()[joined:]]
        eventually(lambda: len(screen.read_text().splitlines()) >= len(texts))
        party.send("Host", "DELETE")
        assert phone.wait(30) == 0
    finally:
        phone.kill()
    assert screen.read_text().splitlines() == texts


@pytest.mark.parametrize("game", GAMES)
def test_both_verifiers_pass_a_round_that_today_dealt(api, tmp_path, game):
    party = api.table("A* B* C*", game, settings={"auto_deal": True, "reveal_seed": True}).start(cut="🂡")
    eventually(lambda: party.view()["status"] == "finished", 60)
    (events := tmp_path / "events.json").write_text(json.dumps(party.log()))
    for verifier in (
        [sys.executable, EXAMPLES / "verify_shuffle.py"],
        ["node", EXAMPLES / "verify_shuffle.mjs"],
    ):
        assert output(*verifier, events).startswith("Round 1 is verified.")
