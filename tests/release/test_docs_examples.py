"""The programs in the last release's docs/examples run, unchanged, against today's server."""

import json
import re
import sys

import httpx
import pytest

from tests.release.support.programs import EXAMPLES, output, running
from tests.release.support.releases import LAST, MARKS, SHORT_RULES
from tests.support.api import Api, ok
from tests.support.apps import Backend, declared, keys_of, unique
from tests.support.receiver import SECRETS
from tests.support.servers import Server, eventually, free_port, listens

pytestmark = MARKS

CHAT_BOT = [sys.executable, "-I", "-X", "utf8", EXAMPLES / "chat_bot.py"]


def test_the_chat_bot_plays_the_messages_on_its_page(server):
    page = LAST.page("docs/chat-bots.md")
    game, messages = re.search(r"chat_bot.py \S+ (\w+)\n(.*?)```", page, re.DOTALL).groups()
    said = output(*CHAT_BOT, server.url, game, given=f"{messages}Bo: /leave\n")
    story = ["Bo sits down", "Bo's turn", r"\[Ann\] Your card: \w+[♣♦♥♠]", "Bo guesses seven", "Bo leaves"]
    assert re.search(".*".join(f"^{line}" for line in story), said, re.MULTILINE | re.DOTALL), said
    assert said.count("Bo guesses") == 1, "it took chatter for a move"


@pytest.mark.parametrize("game", LAST.games)
def test_the_chat_bot_starts_each_game_and_says_whose_turn_it_is(server, game):
    said = output(*CHAT_BOT, server.url, game, given="Ann: /join\nBo: /join\nCy: /join\nAnn: start\n")
    assert re.search(r"^Round 1: .*^\w+'s turn: ", said, re.MULTILINE | re.DOTALL), said


def test_the_webhook_bot_posts_moves_and_timeouts_and_sends_a_player_their_cards(tmp_path):
    port, chat = free_port(), tmp_path / "chat"
    url = f"http://127.0.0.1:{port}"

    def says(user, text):
        message = {"id": unique(), "channel": "lounge", "user": user, "text": text}
        assert httpx.post(f"{url}/chat", json=message, trust_env=False, timeout=30).status_code == 204

    def posted(line):
        eventually(lambda: f"{line}\n" in chat.read_text("utf-8"), 30, line)

    with Server(
        tmp_path, **declared("bot", webhook_url=f"{url}/croupier", webhook_secret=SECRETS[0])
    ) as today:
        app = Backend(Api(today.url), "bot")
        own = {"CROUPIER_URL": today.url, "APP_KEY": keys_of("bot")[0], "WEBHOOK_SECRET": SECRETS[0]}
        with running(sys.executable, EXAMPLES / "webhook_bot.py", str(port), printing_to=chat, **own):
            eventually(lambda: listens(port), 60)
            for user, text in [("Zed", "hello"), ("Ann", "/join"), ("Bo", "/join"), ("Bo", "new round")]:
                says(user, text)
            path = f"/v1/tables/{app.ids(external_id='lounge')[0]}"
            posted("[#lounge] Bo sits down.")
            posted(f"[@Ann] {ok(app.send('GET', f'{path}/summary?seat=0'))['private_text']}")
            after = ok(app.send("PATCH", path, {"settings": {"turn_seconds": 1}}))["next_after"]
            late, guess = ok(app.send("GET", f"{path}/events?after={after}&wait=30"))["events"][:2]
            assert late["type"] == "timed_out"
            posted(f"[#lounge] {guess['text']}")
    assert not re.search(r"^\[(#\w+|@Bo)\] Your card", chat.read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize("game", LAST.games)
def test_the_phone_joins_plays_a_round_and_shows_every_event(api, tmp_path, game):
    party = api.table("Robo* Tin*", game, settings={"auto_deal": True}, **SHORT_RULES[game])
    screen = tmp_path / "screen"
    with running("node", EXAMPLES / "phone.mjs", api.url, party.code, "Eve", printing_to=screen) as phone:
        joined = eventually(lambda: (table := party.view())["seats"][2:] and table["version"], 60)
        party.start()
        eventually(lambda: party.view()["status"] == "finished" or phone.poll() is not None, 120)
        assert phone.poll() is None
        texts = [event["text"] for event in party.log()[joined:]]
        eventually(lambda: len(screen.read_text("utf-8").splitlines()) >= len(texts))
        party.send("Host", "DELETE")
        assert phone.wait(30) == 0
    assert screen.read_text("utf-8").splitlines() == texts


@pytest.mark.parametrize("game", LAST.games)
def test_both_verifiers_pass_a_round_that_today_dealt(api, tmp_path, game):
    settings = {"auto_deal": True, "reveal_seed": True}
    party = api.table("A* B* C*", game, settings=settings, **SHORT_RULES[game]).start(cut="🂡")
    eventually(lambda: party.view()["status"] == "finished", 60)
    (events := tmp_path / "events.json").write_text(json.dumps(party.log()))
    for verifier in (
        [sys.executable, EXAMPLES / "verify_shuffle.py"],
        ["node", EXAMPLES / "verify_shuffle.mjs"],
    ):
        assert output(*verifier, events).startswith("Round 1 is verified.")
