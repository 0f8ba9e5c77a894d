"""A proxy that makes a server look like a later version of itself."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx

from tests.support.story import STUD

NEW_GAME = "liars_dice"
NEW_TEXT = "Somebody rolls the dice."


def _with_additions(node):
    if isinstance(node, list):
        return [_with_additions(item) for item in node]
    if not isinstance(node, dict):
        return node
    grown = {name: _with_additions(value) for name, value in node.items()} | {"weather": {"rain": [1.5]}}
    if grown.get("actions"):
        grown["actions"].insert(0, {"action": "roll", "seat": 0, "prompt": "Roll", "dice": 5})
    if grown.get("events"):
        first = grown["events"][0]
        rolled = {"seq": first["seq"], "at": first["at"], "type": "rolled", "text": NEW_TEXT}
        grown["events"].insert(0, rolled | {"rolled": {"faces": [2, 6]}})
    return grown


@contextmanager
def later_version(url):
    """Stud goes by an id that no client knows, and replies gain a field, an event type and an action."""

    class Handler(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {name: value for name, value in self.headers.items() if name.lower() == "authorization"}
            content = body.replace(NEW_GAME.encode(), STUD.encode())
            reply = upstream.request(self.command, self.path, headers=headers, content=content)
            grown = json.dumps(_with_additions(reply.json())).replace(STUD, NEW_GAME).encode()
            self.send_response(reply.status_code)
            self.send_header("Content-Type", reply.headers["Content-Type"])
            self.send_header("Content-Length", str(len(grown)))
            self.end_headers()
            self.wfile.write(grown)
            proxy.has_named_the_game |= NEW_GAME.encode() in body

        do_GET = do_POST = do_PATCH = relay

        def log_message(self, *_): ...

    with (
        httpx.Client(base_url=url, timeout=40, trust_env=False) as upstream,
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as proxy,
    ):
        proxy.url, proxy.has_named_the_game = f"http://127.0.0.1:{proxy.server_port}", False
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
