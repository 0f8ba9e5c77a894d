"""The last release's example clients, generated from its spec, play on today's server."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx
import pytest

from tests.release.support.programs import output
from tests.release.support.releases import LAST, MARKS
from tests.support.api import ok

pytestmark = MARKS

GENERATED = LAST.folder / "openapi/generated"
PYTHON = LAST.folder / ".tools/generators/bin/python"


def on_the_jvm(language, main):
    lib = GENERATED / language / "lib"
    return ["java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", f"{lib}:{lib}/*", main]


# For each language: the program in openapi/examples, and the first move in docs/clients.md.
PROGRAMS = {
    "python": ([PYTHON, "openapi/examples/python/play.py"], [PYTHON, GENERATED / "first/first_move.py"]),
    "typescript": (["node", GENERATED / "typescript/play.mjs"], ["node", GENERATED / "first/first-move.mjs"]),
    "go": ([GENERATED / "play-go"], [GENERATED / "first/party"]),
    "java": (on_the_jvm("java", "Play"), on_the_jvm("java", "FirstMove")),
    "kotlin": (on_the_jvm("kotlin", "PlayKt"), on_the_jvm("kotlin", "FirstMoveKt")),
    "csharp": tuple(["dotnet", GENERATED / f"csharp/lib/{name}.dll"] for name in ("Play", "FirstMove")),
    "shell": (["openapi/examples/shell/play.sh"], ["bash", "-euo", "pipefail", GENERATED / "first/move.sh"]),
}


@pytest.fixture(scope="module")
def run():
    """Runs one program of each language at once, and gives each language's future."""
    LAST.install("clients").install("first-moves")
    common = {"PYTHONPATH": GENERATED / "python", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": 1}

    def run(commands, **variables):
        with ThreadPoolExecutor(len(commands)) as threads:
            return {
                language: threads.submit(output, *command, folder=LAST.folder, **common, **variables)
                for language, command in commands.items()
            }

    return run


@pytest.fixture
def url_with_the_releases_games(server):
    """The clients play every game that is listed, so this proxy leaves newer games out of the list."""

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            reply = upstream.request(self.command, self.path, headers=self.headers.items(), content=body)
            content = reply.content
            if reply.url.path == "/v1/games":
                games = [game for game in reply.json()["games"] if game["id"] in LAST.games]
                content = json.dumps(reply.json() | {"games": games}).encode()
            self.send_response(reply.status_code)
            self.send_header("Content-Type", reply.headers["Content-Type"])
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PATCH = relay

        def log_message(self, *_): ...

    with (
        httpx.Client(base_url=server.url, timeout=40, trust_env=False) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), Relay) as proxy,
    ):
        Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}"
        proxy.shutdown()


def check_the_story(api, lines):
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
    assert sorted(started) == sorted(LAST.games)
    assert len(endings) == len(started)
    assert not {"abandoned", "not_enough_players"} & {*endings}
    ledger = [f"{it['name']}: {it['drinks']} sips, {it['chips']} chips" for it in page["table"]["seats"]]
    assert story == [event["text"] for event in events] + ledger


def test_each_client_plays_every_game_that_the_release_had(api, run, url_with_the_releases_games, subtests):
    assert {path.name for path in (LAST.folder / "openapi/examples").iterdir()} == {*PROGRAMS}
    commands = {language: [*play, url_with_the_releases_games] for language, (play, _) in PROGRAMS.items()}
    for language, said in run(commands).items():
        with subtests.test(language):
            check_the_story(api, said.result().splitlines())


def test_each_program_in_the_clients_guide_makes_its_first_move(server, run, subtests):
    commands = {language: first_move for language, (_, first_move) in PROGRAMS.items()}
    for language, said in run(commands, CROUPIER=server.url).items():
        with subtests.test(language):
            assert re.fullmatch(r"Bo guesses seven: (right|it is higher|it is lower)\.\n", said.result())
