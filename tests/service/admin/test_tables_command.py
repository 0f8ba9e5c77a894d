"""`croupier tables`, run as an operator would, with none of the server's variables."""

import re
import subprocess

import pytest
import redis

from croupier.config.settings import Config
from croupier.redis import keys
from tests.stack import deployments
from tests.support.api import Api, code
from tests.support.apps import Backend, declared, key_of
from tests.support.engine.holdem import HOLDEM
from tests.support.redis_page import as_user
from tests.support.servers import CROUPIER, ForkedServer, RedisServer, environment, eventually


def tables(*words, status=0, **more):
    command = [*CROUPIER, "tables", *map(str, words)]
    ran = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=120, **more)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (status, status), ran.stderr
    return ran.stdout + ran.stderr


@pytest.mark.stack
def test_on_a_private_redis_while_its_server_runs_and_after_it_has_stopped(tmp_path, receiver):
    folder = tmp_path / ("too-long-for-a-socket" * 5)
    settings = {"data_dir": "croupier-data", "feed_seconds": 86_400} | declared("quiz", receiver)
    with ForkedServer(folder, **settings) as server:
        quiz = Backend(Api(server.url), "quiz")
        first, second = quiz.table(), quiz.table()
        feed = quiz.feed()
        with first.stream() as stream:
            next(stream)
            assert tables("close", first.code.lower(), cwd=folder) == f"Closed {first.id}.\n"
            assert (list(stream), stream.heartbeats) == ([], 0)
        eventually(lambda: receiver.events(second.id))
        eventually(lambda: "deleted" in str([hook.body["type"] for hook in receiver.hooks(first.id)]))

    tables("close", second.id, "--data-dir", folder / "croupier-data")
    assert not (folder / "croupier-data" / "redis.sock").exists()
    with server.start():
        assert code(second.send(None, "GET")) == (404, "table_not_found")
        for party in (first, second):
            assert feed.of(party.id) == [{"table_id": party.id, "deleted": True}]
        eventually(lambda: receiver.hooks(second.id)[-1].body["type"] == "table.deleted")
        (tmp_path / "short").symlink_to(folder / "croupier-data")
        with redis.Redis(unix_socket_path=str(tmp_path / "short" / "redis.sock")) as store:
            assert store.keys("*:index:*") == []
            assert store.ttl(key_of("quiz", second.id, "feed")) > 80_000


def test_show_prints_no_hidden_card_and_no_escape(server, alpha):
    nasty = "\x1b[2J\x9b\u202e\r\nid: forged"
    party = alpha.table("Ann Zoë", HOLDEM, metadata=nasty).start("AS KD QH JC")
    said = tables("show", party.code, "--redis-url", server.redis_url)
    hidden = [card for name in ("Ann", "Zoë") for card in party.view(name)["you"]["cards"]]
    assert sorted(hidden) == ["AS", "JC", "KD", "QH"]
    assert not re.search(r"\b(AS|KD|QH|JC)\b|A♠|K♦|Q♥|J♣", said)
    assert re.search(rf"^app: +{alpha.name}\n.*^1 +Zoë ", said, re.MULTILINE | re.DOTALL)
    assert party.log()[-1]["text"] in said
    assert r"\x1b[2J\x9b\u202e\r\nid: forged" in said
    assert said.replace("\n", "").isprintable()


def test_an_apps_table_that_is_closed_is_kept_no_longer_than_its_feed(server, alpha):
    feed, party = alpha.feed(), alpha.table()
    log = party.log()
    tables("close", party.id, "--redis-url", server.redis_url)
    assert feed.events(party.id) == log
    with redis.from_url(server.redis_url) as store:
        eventually(lambda: 0 < store.ttl(keys.deleted(party.id)) <= Config().feed_seconds)


def test_a_corrupt_table_is_listed_and_closed(server, alpha):
    feed, sound, corrupt = alpha.feed(), alpha.table(), alpha.table()
    with redis.from_url(server.redis_url) as store:
        store.hset(keys.table(corrupt.id), "record", "rubbish")
    listed = tables("list", "--app", alpha.name.upper(), "--redis-url", server.redis_url).splitlines()
    assert listed[1].split()[:5] == [sound.id, sound.code, "fuck_the_dealer", "waiting", "2"]
    assert listed[-1].split()[:4] == [corrupt.id, corrupt.code, "-", "corrupt"]
    assert all(alpha.name in line for line in listed[1:])
    tables("close", corrupt.code, "--redis-url", server.redis_url)
    assert feed.of(corrupt.id, reset=True) == [{"table_id": corrupt.id, "deleted": True}]


@pytest.mark.stack
def test_a_folder_with_no_data_is_refused_and_left_alone(tmp_path):
    assert "Pass --data-dir or --redis-url" in tables("list", status=1, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.stack
def test_what_goes_wrong_is_said_in_one_line(tmp_path):
    with RedisServer(tmp_path) as store:
        url = as_user(store)
        assert "+scan" in tables("list", "--redis-url", url, status=1)
        for name in ("ABCDEF", "a" * 26, "\x1b[2J", ""):
            said = tables("show", name, "--redis-url", url, status=1)
            assert ("No table has" in said, "\x1b" in said) == (True, False)
    for wrong in (url, "swordfish"):
        assert "swordfish" not in tables("list", "--redis-url", wrong, status=1)


@pytest.mark.stack
def test_on_a_cluster(tmp_path):
    with deployments.cluster(tmp_path) as cluster, ForkedServer(tmp_path, redis_url=cluster.url) as server:
        closed, *kept = (deployments.table_on(Api(server.url), primary) for primary in (0, 0, 1, 2))
        tables("close", closed.code, "--redis-url", cluster.url)
        listed = tables("list", "--redis-url", cluster.url).splitlines()[1:]
    assert [line.split()[0] for line in listed] == [party.id for party in reversed(kept)]
