"""Records the spec's examples from a real server: a request and a reply for each operation, and each refusal.

Run by `./run spec --examples`. The server and the moves are seeded, so a second run changes nothing.
"""

import json
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import httpx
from websockets.sync.client import connect

from croupier.redis import keys
from croupier_engine.games import GAMES
from tests.support.api import Api, Party, ok
from tests.support.engine.chance import random_action, random_body
from tests.support.engine.story import DEALER, DRINKING, STUD
from tests.support.servers import ROOT, RedisServer, Server
from tests.support.spec import Spec

EXAMPLES = ROOT / "service" / "croupier" / "api" / "openapi" / "examples.json"
APP_KEY = "an-example-key-that-opens-nothing-real"
SEEDED = (sys.executable, str(ROOT / "scripts" / "seeded_server.py"))
PLAYERS = [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}, {"name": "Di"}]


class Recorder(Api):
    """Keeps each operation's first success, and the first refusal with each code."""

    def __init__(self, url: str) -> None:
        super().__init__(url, spec=Spec(httpx.get(f"{url}/openapi.json", trust_env=False).json()))
        self.requests: dict[str, Any] = {}
        self.replies: dict[str, Any] = {}
        self.problems: dict[str, Any] = {}

    def request(self, method: str, path: str, body: Any = None, **more: Any) -> httpx.Response:
        response: httpx.Response = super().request(method, path, body, **more)
        name = self.spec.operation(method, path)["operationId"]
        name += " 202" if response.status_code == 202 else ""
        if response.is_error:
            self.problems.setdefault(response.json()["code"], response.json())
        elif response.content and name not in self.replies:
            self.replies[name] = (
                response.json() if "json" in response.headers["Content-Type"] else response.text
            )
            if body is not None:
                self.requests[name] = body
        return response

    def party(self, game: str, players: int = 3, **more: Any) -> Party:
        return Party(self, ok(self.post("/v1/tables", {"game": game, "players": PLAYERS[:players], **more})))


def an_evening(api: Recorder) -> None:
    for path in ("/v1/games", f"/v1/games/{DEALER}", "/healthz", "/readyz", "/readyz/any"):
        ok(api.get(path))
    party = api.party(DEALER, rules={DEALER: {"ace": "high"}}, settings={"unit": "sips"})
    party.join("Di")
    party.patch(settings={"max_drinks": 5})
    ok(party.send("Di", "PATCH", "/seats/3", {"name": "Diana"}))
    ok(party.send("Host", "POST", "/seats/3/token"))
    ok(party.send("Host", "DELETE", "/seats/3"))
    ok(party.send("Host", "POST", "/seats", {"name": "Ed", "external_id": "user-42"}))

    party = api.party(STUD)
    version = party.act("Host", "start", cut="Ann's birthday")["table"]["version"]
    party.view("Bo")
    for path in ("/summary", "/layout", "/help"):
        ok(party.send("Bo", "GET", path))
    party.act("Host", "abandon")
    party.poll(after=version)

    with api.party(DEALER, players=2).stream() as stream:
        api.replies["streamEvents"] = "".join(f"{next(stream.lines)}\n" for _ in range(3))


def a_table_among_friends(api: Recorder) -> None:
    party = api.party(STUD, settings={"friends": True, "takebacks": True})
    api.post("/v1/join", {"code": party.code, "name": "Ann"})
    party.join("Di", external_id="user-43")
    ok(party.send("Ann", "DELETE", "/seats/3", params={"ban": True}))
    api.post("/v1/join", {"code": party.code, "name": "Di", "external_id": "user-43"})
    party.act("Ann", "start")
    party.act("Host", "bet")
    party.act("Host", "undo")
    party.act("Host", "abandon")
    party.start().act("Host", "fold")
    ok(party.send("Ann", "POST", "/seats/1/chips", {"add": 150}))
    party.send("Bo", "POST", "/seats/1/chips", {"add": 150, "if_version": 1})
    while party.view()["status"] == "playing":
        party.act("Host", "fold")
    ok(party.send(None, "GET", "/settlement"))
    party.act("Ann", "rematch", chips=True)
    for _ in range(6):  # the last is one too many
        api.post("/v1/join", {"code": party.code, "name": "Cy", "resume": True})
    mark = party.view()["claims"][0]["mark"]
    ok(party.send("Bo", "POST", "/seats/2/claim", {"allow": True, "mark": mark}))
    ok(party.send("Ann", "POST", "/join_code"))
    ok(party.send(None, "GET", "/rounds"))
    party.send(None, "GET", "/rounds/1/phh")
    party.send(None, "GET", "/rounds/3/phh")
    party.send(None, "GET", "/socket")
    with connect(f"{api.url.replace('http', 'ws')}{party.path}/socket", proxy=None) as socket:
        socket.send("{}")
        api.replies["openSocket"] = json.loads(socket.recv())

    for game in filter(lambda game: getattr(game, "hand_history", None), GAMES.values()):
        party = api.party(game.id, players=2)
        party.act("Host", "start")
        party.act("Host", "fold")
        party.send(None, "GET", "/rounds/1/phh")


def an_app(api: Recorder) -> None:
    cursor = ok(api.http.get(f"{api.url}/v1/feed", headers={"Authorization": f"Bearer {APP_KEY}"}))[
        "next_cursor"
    ]
    table = {"game": DEALER, "settings": {"max_seats": 5, "auto_start_seconds": 10, "fill_with_bots": True}}
    ok(
        api.post(
            "/v1/match",
            {"pool": "casual", "name": "Ann", "external_id": "user-7", "table": table},
            token=APP_KEY,
        )
    )
    ok(api.get("/v1/tables", token=APP_KEY))
    ok(api.get("/v1/feed", token=APP_KEY, params={"cursor": cursor}))


def every_move(api: Recorder) -> None:
    """A move whose name an earlier game has is sent to the path that ends in its own game's id."""
    rng, paths = Random(1), api.spec.document["paths"]
    for game in GAMES.values():
        unseen = {move.action for move in game.moves}
        party = api.party(game.id, players=game.player_counts(game.rules_type())[0])
        while unseen:
            if not (actions := party.hosted_actions(party.view("Host"))):
                party.act("Host", "abandon")
                continue
            action = random_action(rng, [it for it in actions if it["action"] in unseen] or actions)
            own_path = f"{action['action']}/{game.id}"
            path = own_path if f"/v1/tables/{{table_id}}/{own_path}" in paths else action["action"]
            party.act("Host", path, **random_body(rng, action))
            unseen.discard(action["action"])


def refusals(api: Recorder) -> None:
    api.get("/v1/games/snap")
    api.post("/v1/tables", content=b'{"game": ')
    api.post("/v1/tables", content=b" " * 20_000)
    api.post("/v1/tables", {"game": DEALER, "players": [{"name": ""}]})

    party = api.party(DEALER)
    party.attempt(None, "start")
    party.attempt("Bo", "start")
    party.attempt("Host", "deal")
    party.send("Host", "DELETE", "/seats/9")
    party.act("Host", "start", key="first", dealer=0)
    party.attempt("Host", "abandon", key="first")
    party.attempt("Bo", "guess", guess="7", if_version=1)
    party.attempt("Bo", "guess", guess="7", if_turn="1.1.1")
    party.attempt("Cy", "guess", guess="7")
    party.attempt("Bo", "say", text="lol")
    party.attempt("Bo", "guess", guess="red")
    party.act("Bo", "say", text="seven!")
    with party.stream("Bo") as stream:
        next(stream)
        party.send("Bo", "GET", "/events", params={"after": party.view()["version"], "wait": 1})
    party.send("Host", "DELETE")
    party.send(None, "GET")

    party = api.table("Bo Alan Alice", DRINKING).start("5H")
    party.act("Bo", "guess", guess="red")
    party.attempt("Bo", "say", text="al")

    party = api.party(STUD, players=1, settings={"locked": True})
    party.attempt("Host", "start")
    api.post("/v1/join", {"code": party.code, "name": "Di"})
    for _ in range(2):
        party.send("Host", "POST", "/seats", {"name": "Ed", "external_id": "user-42"})
    for number in range(20):
        party.send("Host", "POST", "/seats", {"name": f"Bot {number}", "bot": True})

    for _ in range(2):  # the second is over this server's limit
        api.post("/v1/join", {"code": "K7M2QX", "name": "Di"})


def record() -> str:
    with (
        TemporaryDirectory() as folder,
        RedisServer(Path(folder, "redis")) as redis,
        Server(
            folder,
            SEEDED,
            redis_url=redis.url,
            wrong_codes_per_minute=1,
            max_token_streams=1,
            app_demo_keys=APP_KEY,
        ) as server,
    ):
        api = Recorder(server.url)
        an_evening(api)
        every_move(api)
        a_table_among_friends(api)
        an_app(api)
        refusals(api)
        spoilt = api.party(DEALER)
        redis.client.hset(keys.table(spoilt.id), "record", "spoilt")
        spoilt.send(None, "GET")
        redis.stop()
        api.post("/v1/tables", {"game": DEALER})
    recorded = {"requests": api.requests, "replies": api.replies, "problems": api.problems}
    ordered = {part: dict(sorted(examples.items())) for part, examples in recorded.items()}
    return json.dumps(ordered, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    EXAMPLES.write_text(record(), "utf-8")
