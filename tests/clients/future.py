"""A proxy that makes a server look like a later version of itself."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx

from tests.support.engine.story import STUD

NEW_GAME = "liars_dice"
NEW_MOVE = "foretell"
NEW_TEXT = "Somebody rolls the dice."
_NEW_FIELD = "omen"
_SHORT_RULES = {
    "good_bad_ugly": {"bus_length": 2},
    "kings_cup": {"race_seconds": 1},
    "president": {"pass_is_final": True},
    "cheat": {"challenge_seconds": 1},
}
_OF_ANY_GAME = ("action", "seat", "prompt", "turn", "optional", "private", "interrupts", "inputs")


def _by_inputs_alone(action):
    kept = {name: value for name, value in action.items() if name in _OF_ANY_GAME} | {"buttons": []}
    if action["action"] != "guess":
        return kept
    return kept | {"action": NEW_MOVE, "inputs": [it | {"field": _NEW_FIELD} for it in action["inputs"]]}


def with_additions(node):
    if isinstance(node, list):
        return [with_additions(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "action" in node and "prompt" in node:
        node = _by_inputs_alone(node)
    grown = {name: with_additions(value) for name, value in node.items()} | {"weather": {"rain": [1.5]}}
    if grown.get("actions"):
        dice = {"field": "dice", "kind": "dice", "sides": 6}
        roll = {"action": "roll", "seat": 0, "prompt": "Roll", "turn": "1.0.9"}
        grown["actions"].insert(0, roll | {"inputs": [dice], "buttons": []})
    if grown.get("events"):
        first = grown["events"][0]
        rolled = {"seq": first["seq"], "at": first["at"], "type": "rolled", "text": NEW_TEXT}
        grown["events"].insert(0, rolled | {"rolled": {"faces": [2, 6]}})
    return grown


@contextmanager
def later_version(url):
    """Stud, and the move `guess` with its field, go by names that no client knows.

    Replies gain a field, an event type, and an action with a new kind of input. New tables get house
    rules that shorten their rounds.
    """

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name: value for name, value in self.headers.items() if name.lower() == "authorization"}
            content = body.replace(NEW_GAME.encode(), STUD.encode())
            content = content.replace(f'"{_NEW_FIELD}"'.encode(), b'"guess"')
            if (self.command, self.path) == ("POST", "/v1/tables"):
                content = json.dumps(json.loads(content) | {"rules": _SHORT_RULES}).encode()
            path = self.path.replace(f"/{NEW_MOVE}", "/guess")
            reply = upstream.request(self.command, path, headers=headers, content=content)
            grown = json.dumps(with_additions(reply.json())).replace(STUD, NEW_GAME).encode()
            proxy.named |= {name for name in (NEW_GAME, NEW_MOVE) if name in self.path + body.decode()}
            self.send_response(reply.status_code)
            self.send_header("Content-Type", reply.headers["Content-Type"])
            self.send_header("Content-Length", str(len(grown)))
            self.send_header("Connection", "close")
            self.end_headers()
            self.wfile.write(grown)

        do_GET = do_POST = do_PATCH = relay

        def log_message(self, *_): ...

    with (
        httpx.Client(base_url=url, timeout=40, trust_env=False) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy,
    ):
        proxy.url, proxy.named = f"http://127.0.0.1:{proxy.server_port}", set()
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
