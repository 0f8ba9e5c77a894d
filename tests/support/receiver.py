"""An app's webhook URL, on loopback. It verifies what it is sent with the `standardwebhooks` package."""

import base64
import json
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.support.spec import committed_spec

SECRETS = [f"whsec_{base64.b64encode(word * 4).decode()}" for word in (b"new one!", b"old one!")]


@dataclass
class Hook:
    path: str
    headers: dict
    raw: bytes
    body: dict
    at: float
    status: int | None = None  # until it is answered

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def update(self):
        return self.body["data"].get("update")

    def verify(self, secret):
        return Webhook(secret).verify(self.raw, self.headers)


class Receiver(ThreadingHTTPServer):
    """`answers` has, for a table's id or its `external_id`, a function from a hook to a status, or to a
    status and headers."""

    request_queue_size, block_on_close = 512, False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hooks?password=halibut"
        self.answers, self.by_table, self.connections = {}, defaultdict(list), 0
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def answer(self, hook):
        table_id = hook.body["data"]["table_id"]
        self.by_table[table_id].append(hook)
        own_id = hook.update and hook.update["table"].get("external_id")
        chosen = self.answers.get(table_id) or self.answers.get(own_id)
        return chosen(hook) if chosen else 204

    def hooks(self, table_id):
        """Every attempt, in order of arrival."""
        return list(self.by_table[table_id])

    def events(self, table_id):
        """What an app that drops repeats has accepted."""
        first = {}
        for hook in self.hooks(table_id):
            if hook.status in (200, 204) and hook.update:
                assert first.setdefault(hook.id, hook.update["events"]) == hook.update["events"]
        return [event for events in first.values() for event in events]

    def check(self, table_id):
        for hook in self.hooks(table_id):
            committed_spec().validate("Webhook", hook.verify(SECRETS[0]))

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def handle(self):
        self.server.connections += 1
        with suppress(OSError, json.JSONDecodeError):  # its sender was killed, or gave up
            super().handle()

    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name.lower(): value for name, value in self.headers.items()}
        hook = Hook(self.path, headers, raw, json.loads(raw), time.monotonic())
        answer = self.server.answer(hook)
        hook.status, own_headers = answer if isinstance(answer, tuple) else (answer, {})
        self.send_response(hook.status)
        for name, value in own_headers.items():
            self.send_header(name, value)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *words):
        pass
