"""deploy/nginx.conf as shipped, but for its ports and paths."""

import json
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.support.api import Api, code
from tests.support.engine.story import DEALER
from tests.support.faults.audit import audit
from tests.support.faults.crowd import Crowd
from tests.support.faults.proxy import Proxy
from tests.support.raw import raw_stream, read_until, vanish
from tests.support.servers import ROOT, Server, eventually, free_port, listens
from tests.support.sockets import Socket

pytestmark = pytest.mark.stack
WRONG_CODES = 3


@contextmanager
def nginx(folder, first_port, second_port):
    port, text = free_port(), (ROOT / "deploy" / "nginx.conf").read_text()
    temporary = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    for shipped, local in {
        "127.0.0.1:8001": f"127.0.0.1:{first_port}",
        "127.0.0.1:8002": f"127.0.0.1:{second_port}",
        "listen 8080": f"listen 127.0.0.1:{port}",
        "/var/log/nginx": str(folder),
        "\nhttp {": "\nhttp {" + temporary,
    }.items():
        assert shipped in text
        text = text.replace(shipped, local)
    (folder / "nginx.conf").write_text(text)
    process = subprocess.Popen(
        ["nginx", "-p", folder, "-c", "nginx.conf", "-g", "daemon off; pid nginx.pid;"]
    )

    def listening():
        assert process.poll() is None
        return listens(port)

    try:
        eventually(listening)
        yield Api(f"http://127.0.0.1:{port}")
    finally:
        process.terminate()
        process.wait()


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    settings = {"trusted_proxies": "127.0.0.1", "wrong_codes_per_minute": WRONG_CODES}
    with (
        Server(tmp_path_factory.mktemp("first"), **settings) as first,
        Server(tmp_path_factory.mktemp("second"), redis_url=first.redis_url, **settings) as second,
    ):
        yield first, second


@pytest.fixture
def api(tmp_path, servers):
    with nginx(tmp_path, *(server.port for server in servers)) as api:
        yield api


@pytest.fixture
def tapped(tmp_path, servers):
    """With a proxy between nginx and each server."""
    with (
        Proxy(servers[0].port) as first,
        Proxy(servers[1].port) as second,
        nginx(tmp_path, first.port, second.port) as api,
    ):
        yield SimpleNamespace(api=api, proxies=(first, second))


def test_streams_and_long_polls_arrive_as_things_happen(api):
    party = api.table()
    with party.stream("Ann") as one, party.stream("Bo") as other, ThreadPoolExecutor() as threads:
        version = next(one)["next_after"]
        poll = threads.submit(party.poll, after=version, wait=30)
        started = party.act("Host", "start")
        assert one.until(started["next_after"]) == other.until(started["next_after"]) == started["events"]
        assert poll.result()["events"] == started["events"]


def test_sockets_pass_through(api):
    party = api.table()
    with Socket(party, "Host", origin=api.url) as host, Socket(party, "Bo") as player:
        player.next()
        version = host.move("start")["version"]
        assert host.events == player.until(version) == party.log()[4:]
    assert code(party.send(None, "GET", "/socket")) == (426, "upgrade_required")


def test_the_longest_poll_and_an_idle_stream_outlast_nginxs_patience(api):
    party = api.table()
    with party.stream() as stream, Socket(party, None) as socket:
        assert party.poll(after=next(stream)["next_after"], wait=30)["events"] == []
        started = party.act("Host", "start")
        assert stream.until(started["next_after"]) == started["events"]
        assert stream.heartbeats
        assert socket.until(started["next_after"]) == started["events"]


def test_both_servers_serve_over_connections_that_are_kept(tapped):
    for _ in range(20):
        tapped.api.get("/healthz")
    assert [proxy.connections for proxy in tapped.proxies] == [1, 1]


def test_a_keyless_move_whose_reply_is_lost_is_not_sent_to_the_other_server(tapped, servers):
    party = tapped.api.table().start("6H", dealer=0)
    drops = [proxy.lose_reply(b"/guess ") for proxy in tapped.proxies]
    refusal = party.attempt("Bo", "guess", guess="2")
    assert (*code(refusal), refusal.headers["Retry-After"]) == (503, "store_unavailable", "1")
    assert sum(drop.is_set() for drop in drops) == 1
    assert party.count("guessed") == 1


def test_a_move_goes_to_the_other_server_when_one_is_down(tmp_path, servers):
    with nginx(tmp_path, free_port(), servers[1].port) as api:
        assert [api.post("/v1/tables", {"game": DEALER}).status_code for _ in range(4)] == [201] * 4
    assert '"upstream_status":"502, 201"' in (tmp_path / "access.log").read_text()


def test_no_move_is_lost_or_repeated_when_a_server_behind_nginx_is_killed(api, servers):
    def kill():
        servers[1].kill()
        servers[1].start()

    with Crowd(api.url) as crowd:
        crowd.suffers(kill)
    audit(crowd)


def test_limits_count_each_client_and_ignore_an_address_that_it_claims(api):
    def try_code(address, claimed):
        transport = httpx.HTTPTransport(local_address=address)
        with httpx.Client(transport=transport, headers={"X-Forwarded-For": claimed}) as client:
            return client.post(f"{api.url}/v1/join", json={"code": "222222", "name": "Ann"}).status_code

    tries = [try_code("127.0.0.2", f"127.0.1.{number}") for number in range(WRONG_CODES + 1)]
    assert tries == [404] * WRONG_CODES + [429]
    assert try_code("127.0.0.3", "127.0.0.2") == 404


@pytest.mark.parametrize("path", ["/metrics", "/metrics/", "//metrics", "/%6detrics", "/metrics?x=1"])
def test_metrics_are_not_public(api, servers, path):
    assert "croupier_requests" in httpx.get(f"{servers[0].url}/metrics", trust_env=False).text
    assert code(api.http.get(api.url + path)) == (404, "not_found")


@pytest.mark.parametrize("size", [20_000, 2_000_000])
@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversize_body_is_refused_as_a_problem(api, size, chunked):
    body = b" " * size
    refusal = api.post("/v1/tables", content=iter([body]) if chunked else body, headers={"Origin": api.url})
    assert (*code(refusal), refusal.headers["Access-Control-Allow-Origin"]) == (413, "too_large", "*")


@pytest.mark.parametrize(
    ("query", "headers"),
    [("x" * 5000, {}), ("x" * 9000, {}), ("", {"Cookie": "x" * 9000})],
    ids=["a line that nginx passes on", "a longer line", "a header"],
)
def test_an_oversize_head_is_refused_as_a_problem(api, query, headers):
    refusal = api.http.get(f"{api.url}/healthz?{query}", headers=headers)
    assert (*code(refusal), refusal.headers["Access-Control-Allow-Origin"]) == (431, "head_too_large", "*")


def vanish_behind_nginx(folder):
    with Server(folder, max_token_streams=1) as server, nginx(folder, server.port, server.port) as api:
        party, front = api.table(), SimpleNamespace(port=httpx.URL(api.url).port)

        def has_room():
            with party.stream("Ann") as another:
                return another.response.is_success

        with raw_stream(front, party, "Ann") as stream:
            read_until(stream, b"id: ")
            vanish(stream)
            assert not has_room()
            eventually(lambda: time.sleep(1) or has_room(), seconds=3 * 45)


def test_with_the_advised_sysctl_a_peer_that_vanishes_behind_nginx_is_dropped(tmp_path):
    """In a network of its own, which has only loopback."""
    name, value = re.search(r"`sysctl (\S+)=(\d+)`", (ROOT / "deploy" / "nginx.conf").read_text()).groups()
    prepare = f'ip link set lo up && echo {value} >/proc/sys/{name.replace(".", "/")} && exec "$@"'
    alone = [
        "unshare",
        "--net",
        "--map-user=1000",
        "--map-group=1000",
        "--keep-caps",
        "sh",
        "-c",
        prepare,
        "sh",
    ]
    if not shutil.which("unshare") or subprocess.run([*alone, "true"]).returncode:
        pytest.skip("cannot make a network namespace here")
    subprocess.run([*alone, sys.executable, "-m", "tests.stack.test_nginx", tmp_path], cwd=ROOT, check=True)


def test_nginx_logs_no_table_id_or_token_even_when_a_server_fails(tmp_path, servers):
    with nginx(tmp_path, servers[0].port, free_port()) as api:
        party = api.table()
        request_id = party.send("Ann", "GET").headers["X-Request-ID"]
        party.send("Ann", "GET", params={"token": party.tokens["Ann"]}, headers={"Referer": party.path})
    access, errors = ((tmp_path / name).read_text() for name in ("access.log", "error.log"))
    assert not any(secret in access + errors for secret in (party.id, party.tokens["Ann"]))
    line = json.loads(access.splitlines()[1])
    assert (line["request_id"], line["upstream_status"]) == (request_id, "502, 200")


if __name__ == "__main__":
    vanish_behind_nginx(Path(sys.argv[1]))
