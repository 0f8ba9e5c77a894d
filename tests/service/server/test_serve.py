"""`croupier serve` as an operator meets it."""

import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from tests.support.api import Api, ok
from tests.support.metrics import metric
from tests.support.raw import connect, read_reply
from tests.support.servers import (
    ForkedServer,
    RedisServer,
    Server,
    descendants,
    eventually,
    free_port,
    is_running,
    refusal,
)


def test_tables_survive_a_stop_and_kills_with_no_cleaning_up(tmp_path):
    with ForkedServer(tmp_path, data_dir=tmp_path / ("deep folder " * 12)) as server:
        party = Api(server.url).table().start("7H 8H 9H")

        def survives(stop):
            party.act("Host", "abandon")
            before, family = party.start().view("Ann"), descendants(server.process.pid)
            stop(family)
            server.process.wait()
            server.start()
            assert party.via(Api(server.url)).view("Ann") == before
            eventually(lambda: not any(map(is_running, family)))

        def kill_all_but_redis(family):
            (store,) = set(family) - {pid for pid in family if pid in server.workers or descendants(pid)}
            for pid in {server.process.pid, *family} - {store}:
                os.kill(pid, signal.SIGKILL)

        survives(lambda family: server.stop())
        survives(lambda family: server.process.kill())
        survives(kill_all_but_redis)


def test_the_private_redis_syncs_each_commit_and_has_no_port(tmp_path):
    with ForkedServer(tmp_path) as server:
        config = redis.Redis.from_url(server.redis_url, decode_responses=True).config_get()
        assert (config["appendonly"], config["appendfsync"], config["port"]) == ("yes", "always", "0")
        assert (tmp_path / "data").stat().st_mode & 0o077 == 0
        assert "is in use by another server" in refusal(tmp_path, data_dir=tmp_path / "data")
        assert ok(Api(server.url).get("/readyz"))


def test_sigterm_ends_streams_and_everything_it_started_in_five_seconds(tmp_path):
    server = Server(tmp_path, workers=2)
    with server, ThreadPoolExecutor() as pool:
        party = Api(server.url).table()
        streams = [party.stream() for _ in range(20)]
        waiting = pool.submit(party.poll, wait=30)
        eventually(lambda: metric(server, "croupier_streams") == 21)
        family, began = descendants(server.process.pid), time.monotonic()

        assert server.stop() == 0
        assert time.monotonic() - began < 3 * 5
        assert [len(list(stream)) for stream in streams] == [1] * 20
        assert waiting.result()["events"] == []
    assert not any(map(is_running, family))
    assert '"level":"info"' in server.log
    assert '"level":"error"' not in server.log


def test_a_body_that_a_stop_cuts_off_is_a_503_to_retry(tmp_path):
    head = b"POST /v1/tables HTTP/1.1\r\nHost: x\r\n"
    with ForkedServer(tmp_path) as server, connect(server) as sized, connect(server) as chunked:
        sized.sendall(head + b"Content-Length: 9\r\n\r\n{")
        chunked.sendall(head + b"Transfer-Encoding: chunked\r\n\r\n1\r\n{")
        assert ok(Api(server.url).get("/readyz"))  # by when those have been read too
        server.process.terminate()
        replies = read_reply(sized), read_reply(chunked)
    for reply in replies:
        assert (reply.status, json.loads(reply.body)["code"]) == (503, "store_unavailable")
        assert reply.headers["Retry-After"] == "1"
    assert '"level":"error"' not in server.log


def test_ctrl_c_leaves_only_json_in_the_log(tmp_path):
    with Server(tmp_path) as server, Api(server.url).table().stream():
        for pid in [*server.workers, server.process.pid]:
            os.kill(pid, signal.SIGINT)
        assert server.process.wait(3 * 5) == 0
    assert {json.loads(line)["level"] for line in server.log.splitlines()} == {"info"}


def test_a_port_in_use_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, "--port", str(port))
    assert not list(tmp_path.iterdir())


def test_a_missing_or_old_redis_is_one_line(tmp_path):
    assert "no redis-server" in refusal(tmp_path, variables={"PATH": str(tmp_path)})
    old = tmp_path / "redis-server"
    old.write_text("#!/bin/sh\necho Redis server v=6.2.6 sha=00000000:0\n")
    old.chmod(0o755)
    assert "version 6.2.6. Install Redis 7" in refusal(tmp_path, variables={"PATH": str(tmp_path)})


def test_a_redis_that_cannot_be_used_is_one_line_without_its_password(tmp_path):
    with RedisServer(
        tmp_path, requirepass="s3cret", maxmemory="50mb", maxmemory_policy="allkeys-lru"
    ) as store:
        causes = {
            f"redis://:s3cret@127.0.0.1:{free_port()}": "Cannot reach Redis",
            f"redis://:s3cret2@127.0.0.1:{store.port}": "password",
            f"redis://:s3cret@127.0.0.1:{store.port}": "noeviction",
            f"http://:s3cret@127.0.0.1:{store.port}": "not valid",
        }
        for url, cause in causes.items():
            line = refusal(tmp_path, "--redis-url", url)
            assert cause in line
            assert "s3cret" not in line


def test_a_data_directory_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use the data directory" in refusal(tmp_path, "--data-dir", "file/data")


@pytest.mark.parametrize(("setting", "value"), [("workers", "0"), ("cors_origins", "example.com")])
def test_a_bad_setting_is_one_line_that_names_it(tmp_path, setting, value):
    assert refusal(tmp_path, **{setting: value}).startswith(f"croupier: CROUPIER_{setting.upper()} must be ")
