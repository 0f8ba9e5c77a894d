"""docs/guides/apps.md: its commands, its leaderboard and its bot."""

import os
import re
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from functools import partial

import httpx
import pytest
import redis

from croupier.redis import keys
from tests.support.api import Api, ok
from tests.support.apps import Backend, declared, keys_of, unique
from tests.support.engine.holdem import HOLDEM
from tests.support.manual import EXAMPLES, blocks, run_shell
from tests.support.receiver import SECRETS
from tests.support.servers import ForkedServer, eventually, free_port, listens


def test_the_commands_print_what_the_page_says(server, alpha):
    script = "".join(blocks("docs/guides/apps.md", "sh"))
    try:
        said = run_shell(f"KEY='{alpha.key}'\n{script}", server.url)
    finally:
        for table_id in alpha.ids(pool="holdem-en"):  # it would play on by itself
            alpha.send("DELETE", f"/v1/tables/{table_id}")
    assert said.splitlines() == re.findall(r"^# (.*)", script, re.MULTILINE)


def leaderboard(app):
    names = {}
    exec(blocks("docs/guides/apps.md", "python")[0], names)
    db = sqlite3.connect(":memory:")
    db.executescript("CREATE TABLE scores (person, chips); CREATE TABLE feed (cursor)")
    db.execute("INSERT INTO feed VALUES (?)", (app.feed().cursor,))
    return lambda: names["keep_score"](db, lambda path, **more: ok(app.send("GET", path, **more)))


def folded_hand(app):
    """Its table, and what each person won."""
    party = app.table("", HOLDEM)
    for person in ("ann", "bo"):
        ok(party.send("Host", "POST", "/seats", {"name": person, "external_id": person}))
    seats = party.start().act("Host", "fold")["table"]["seats"]
    return party, {seat["external_id"]: seat["chips"] - 200 for seat in seats}


def test_the_leaderboard_adds_up_each_persons_rounds_at_all_tables_though_they_are_deleted(alpha):
    keep_score, won = leaderboard(alpha), Counter()
    for _ in range(2):
        party, chips = folded_hand(alpha)
        won.update(chips)
        party.send("Host", "DELETE")
        board = keep_score()
    assert board == won.most_common()
    assert board[0][1] > 0


def test_the_leaderboard_stops_when_it_has_missed_a_round(server, alpha):
    keep_score = leaderboard(alpha)
    party, _ = folded_hand(alpha)
    with redis.from_url(server.redis_url) as store:
        store.ltrim(keys.log(party.id), -1, -1)
    for _ in range(2):
        with pytest.raises(RuntimeError, match="missed rounds"):
            keep_score()


@contextmanager
def running_bot(server, port, chat, **more):
    own = {"CROUPIER_URL": server.url, "APP_KEY": keys_of("bot")[0], "WEBHOOK_SECRET": SECRETS[0]} | more
    command = [sys.executable, "-X", "utf8", EXAMPLES / "webhook_bot.py", str(port)]
    with chat.open("a") as output:
        bot = subprocess.Popen(command, env=os.environ | own | {"NO_PROXY": "127.0.0.1"}, stdout=output)
    try:
        eventually(lambda: listens(port), 60)
        yield
    finally:
        bot.kill()
        bot.wait()


def post(url, body):
    """It is plain HTTP, so no root certificate need be loaded."""
    return httpx.post(url, json=body, trust_env=False, verify=False, timeout=30).status_code


def say(url, user, text, channel="lounge"):
    assert post(f"{url}/chat", {"id": unique(), "channel": channel, "user": user, "text": text}) == 204


def test_the_bot_keeps_nothing_yet_posts_the_clocks_moves_and_sends_each_player_their_cards(tmp_path, server):
    port, chat = free_port(), tmp_path / "chat"
    url = f"http://127.0.0.1:{port}"
    says = partial(say, url)

    def posted(line):
        return eventually(lambda: f"{line}\n" in chat.read_text("utf-8"), 30, line)

    settings = declared("bot", webhook_url=f"{url}/croupier", webhook_secret=SECRETS[0])
    with ForkedServer(tmp_path, **settings) as own:
        app = Backend(Api(own.url), "bot")
        with running_bot(own, port, chat):
            for user, text in [("Zed", "hello"), ("Ann", "/join"), ("Bo", "/join"), ("Bo", "lol")]:
                says(user, text)
            says("Cy", "/join", "kitchen")
            posted("[#lounge] Bo sits down.")
            posted("[#kitchen] Cy sits down.")
            assert post(f"{url}/croupier", {}) == 401

        with running_bot(own, port, chat):
            says("Bo", "new round")
            path = f"/v1/tables/{app.ids(external_id='lounge')[0]}"
            posted("[#lounge] Round 1: Fuck the Dealer. Ann deals.")
            posted(f"[@Ann] {ok(app.send('GET', f'{path}/summary?seat=0'))['private_text']}")
            after = ok(app.send("PATCH", path, {"settings": {"turn_seconds": 1}}))["next_after"]
            late, guess = ok(app.send("GET", f"{path}/events?after={after}&wait=30"))["events"][:2]
            assert late["type"] == "timed_out"
            posted(f"[#lounge] {guess['text']}")
    assert not re.search(r"^\[(#\w+|@Bo)\] Your card", chat.read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize("game", ["president", "cheat", "hearts"])
def test_the_bot_sends_private_buttons_to_their_player_alone_for_a_whole_round(tmp_path, game):
    port, chat = free_port(), tmp_path / "chat"
    url, users = f"http://127.0.0.1:{port}", ("Ann", "Bo", "Cy", "Di")
    settings = declared("bot", webhook_url=f"{url}/croupier", webhook_secret=SECRETS[0])
    with ForkedServer(tmp_path, **settings) as own, running_bot(own, port, chat, GAME=game):
        app = Backend(Api(own.url), "bot")
        for user in users:
            say(url, user, "/join")
        path = f"/v1/tables/{app.ids(external_id='lounge')[0]}"
        ok(app.send("PATCH", path, {"rules": {"cheat": {"challenge_seconds": 1}}}))
        say(url, "Ann", "new round")
        checked = 0
        while awaited := ok(app.send("GET", path))["waiting_for"]:
            user, action = users[awaited[0]], ok(app.send("GET", f"{path}?seat={awaited[0]}"))["actions"][0]
            label, text = action["buttons"][0]["label"], action["buttons"][0]["text"]
            line = f"[@{user}] {action['prompt']}: {label} <{text}>"
            if (checked := checked + 1) <= 8:  # waiting for every webhook would be slow
                eventually(lambda line=line: line in chat.read_text("utf-8"), 30, line)
            say(url, user, text)
        eventually(lambda: "[#lounge] Round 1 is over" in chat.read_text("utf-8"), 30)
    assert not re.search(r"^\[#.*(<|Your card)", chat.read_text("utf-8"), re.MULTILINE)
