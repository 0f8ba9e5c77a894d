"""Records the spec's examples from a real server: a request and a reply for each operation, and each refusal.

Run by `./run spec --examples`.
"""

import json
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from croupier_engine.games import GAMES
from tests.support.api import Api, Party, ok
from tests.support.chance import random_action, random_body
from tests.support.servers import ROOT, RedisServer, Server
from tests.support.spec import Spec
from tests.support.story import DEALER, STUD

EXAMPLES = ROOT / "service" / "croupier" / "api" / "examples.json"
PLAYERS = [{"name": "Ann"}, {"name": "Bo"}, {"name": "Cy"}]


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
        if response.is_error:
            self.problems.setdefault(response.json()["code"], response.json())
        elif response.content and name not in self.replies:
            self.replies[name] = response.json()
            if body is not None:
                self.requests[name] = body
        return response

    def party(self, game: str, players: int = 3, **more: Any) -> Party:
        return Party(self, ok(self.post("/v1/tables", {"game": game, "players": PLAYERS[:players], **more})))


def an_evening(api: Recorder) -> None:
    for path in ("/v1/games", f"/v1/games/{DEALER}", "/healthz", "/readyz"):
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
    party.act("Host", "abandon")
    party.poll(after=version)

    with api.party(DEALER, players=2).stream() as stream:
        api.replies["streamEvents"] = "".join(f"{next(stream.lines)}\n" for _ in range(3))


def every_move(api: Recorder) -> None:
    rng = Random()
    for game in GAMES.values():
        unseen = {move.action for move in game.moves}
        while unseen:
            party = api.party(game.id, players=3 if game.id == STUD else 2)
            table = party.act("Host", "start")["table"]
            while unseen and table["status"] == "playing":
                action = random_action(rng, table["actions"])
                table = party.act("Host", action["action"], **random_body(rng, action))["table"]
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
    party.attempt("Cy", "guess", guess="7")
    party.attempt("Bo", "guess", guess="red")
    with party.stream("Bo") as stream:
        next(stream)
        party.send("Bo", "GET", "/events", params={"after": party.view()["version"], "wait": 1})
    party.send("Host", "DELETE")
    party.send(None, "GET")

    party = api.party(STUD, players=1, settings={"locked": True})
    party.attempt("Host", "start")
    api.post("/v1/join", {"code": party.code, "name": "Di"})
    for _ in range(2):
        party.send("Host", "POST", "/seats", {"name": "Ed", "external_id": "user-42"})
    for number in range(20):
        party.send("Host", "POST", "/seats", {"name": f"Bot {number}", "bot": True})
    party.attempt("Host", "start")

    for _ in range(2):  # the second is over this server's limit
        api.post("/v1/join", {"code": "K7M2QX", "name": "Di"})


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        RedisServer(Path(folder, "redis")) as redis,
        Server(folder, redis_url=redis.url, wrong_codes_per_minute=1, max_token_streams=1) as server,
    ):
        api = Recorder(server.url)
        an_evening(api)
        every_move(api)
        refusals(api)
        redis.stop()
        api.post("/v1/tables", {"game": DEALER})
    recorded = {"requests": api.requests, "replies": api.replies, "problems": api.problems}
    ordered = {part: dict(sorted(examples.items())) for part, examples in recorded.items()}
    EXAMPLES.write_text(json.dumps(ordered, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
