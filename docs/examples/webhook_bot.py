"""A chat bot for any number of channels, which keeps nothing and polls nothing.

Usage: CROUPIER_URL=… APP_KEY=… WEBHOOK_SECRET=… python3 webhook_bot.py PORT
GAME may name the game that its tables play.

`application` is a WSGI function, as a serverless host would call it. Croupier POSTs to /croupier, and the
chat POSTs each message to /chat, as {"id", "channel", "user", "text"}.
"""

import hashlib
import json
import os
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen
from wsgiref.simple_server import make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from standardwebhooks import Webhook, WebhookVerificationError

GAME = os.environ.get("GAME", "fuck_the_dealer")
TABLE = {"game": GAME, "settings": {"auto_deal": True, "turn_seconds": 30, "app_only": True}}
CHATTER = ("not_a_move", "seat_not_found", "invalid_request", "too_large")


def post(to: str, text: str) -> None:
    """Stands for the chat's own API."""
    print(f"[{to}] {text}", flush=True)


def call(path: str, body: object = None, key: str = "") -> Any:
    headers = {"Authorization": f"Bearer {os.environ['APP_KEY']}"}
    headers["Idempotency-Key"] = hashlib.sha256(key.encode()).hexdigest()
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{os.environ['CROUPIER_URL']}/v1/tables{path}", data, headers)) as reply:
        return json.load(reply)


def on_message(message: dict[str, str]) -> None:
    channel, user, key = message["channel"], message["user"], message["id"]
    tables = call(f"?{urlencode({'external_id': channel, 'limit': 1})}")["tables"]
    if message["text"] == "/join":
        # The key is the channel's, so two who join at once open one table.
        table = tables[0] if tables else call("", TABLE | {"external_id": channel}, channel)["table"]
        call(f"/{table['id']}/seats", {"name": user, "external_id": user}, key)
    elif tables:
        call(f"/{tables[0]['id']}/say", {"external_id": user, "text": message["text"]}, key)


def on_change(update: dict[str, Any]) -> None:
    table, events = update["table"], update["events"]
    for event in events:
        if event["level"] != "minor":
            post(f"#{table['external_id']}", event["text"])
    moves = [event["cards_moved"] for event in events if event["type"] == "cards_moved"]
    dealt_to = {move["to_seat"] for move in moves if move["to_place"] == "hand"}
    for seat in table["seats"]:
        if not seat["hosted"] or seat["status"] == "left":
            continue
        user, as_seat = f"@{seat['external_id']}", f"?seat={seat['seat']}"
        # A private action tells its player's cards, and only that seat's view lists it.
        actions = call(f"/{table['id']}{as_seat}")["actions"] if seat["seat"] in table["waiting_for"] else []
        private = [it for it in actions if it.get("private")]
        if private or seat["seat"] in dealt_to:
            post(user, call(f"/{table['id']}/summary{as_seat}")["private_text"])
        for action in private:
            buttons = " ".join(f"{it['label']} <{it['text']}>" for it in action["buttons"])
            post(user, f"{action['prompt']}: {buttons}")


def application(request: WSGIEnvironment, respond: StartResponse) -> list[bytes]:
    body = request["wsgi.input"].read(int(request.get("CONTENT_LENGTH") or 0))
    status = "204 No Content"
    if request["PATH_INFO"] == "/chat":
        message = json.loads(body)  # a real bot checks its chat's signature first
        try:
            on_message(message)
        except HTTPError as refusal:
            if (problem := json.load(refusal))["code"] not in CHATTER:
                post(f"#{message['channel']}", problem.get("text", problem["title"]))
    else:
        names = ("id", "timestamp", "signature")
        headers = {f"webhook-{name}": request.get(f"HTTP_WEBHOOK_{name.upper()}", "") for name in names}
        try:
            webhook = Webhook(os.environ["WEBHOOK_SECRET"]).verify(body, headers)
        except WebhookVerificationError:
            status = "401 Unauthorized"
        else:
            if webhook["type"] == "table.changed":
                on_change(webhook["data"]["update"])
    respond(status, [])
    return []


if __name__ == "__main__":
    make_server("127.0.0.1", int(sys.argv[1]), application).serve_forever()
