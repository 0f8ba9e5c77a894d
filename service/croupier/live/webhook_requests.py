"""One webhook on the wire, signed as the Standard Webhooks specification says."""

import base64
import hmac
import logging
import time
from contextlib import suppress
from datetime import datetime
from importlib.metadata import version
from typing import Annotated, Literal

import gevent
import msgspec
import urllib3

from croupier.apps import App
from croupier.referee.app_changes import Change
from croupier_engine.shapes import Shape

PATIENCE_SECONDS = 10
_MOST_READ = 16 * 1024  # of a reply, which is read only so that its connection can be used again
_FAULTS = (urllib3.exceptions.HTTPError, OSError)

logging.getLogger("urllib3").propagate = False  # its lines quote the URL, which may hold a secret


class Webhook(Shape, frozen=True):
    """What the server POSTs to an app's webhook URL. Answer with any 2xx status within 10 seconds."""

    type: Annotated[Literal["table.changed", "table.deleted"], "`table.changed` or `table.deleted`."]
    timestamp: Annotated[datetime, "When the last of its events happened, or the table was deleted."]
    data: Annotated[Change, "The change, as in the feed."]


class Poster:
    def __init__(self, app: App, connections: int) -> None:
        self._url, self._secrets = app.webhook_url or "", app.webhook_secret
        self._pool = urllib3.PoolManager(maxsize=connections, retries=False)
        self._headers = {"Content-Type": "application/json", "User-Agent": f"Croupier/{version('croupier')}"}

    def post(self, webhook_id: str, webhook: Webhook) -> str | None:
        """Why it was not delivered, if it was not. The reason quotes nothing of the URL or the reply."""
        body, sent_at = msgspec.json.encode(webhook), str(int(time.time()))
        signed = f"{webhook_id}.{sent_at}.".encode() + body
        signatures = (
            base64.b64encode(hmac.digest(secret, signed, "sha256")).decode() for secret in self._secrets
        )
        headers = self._headers | {
            "webhook-id": webhook_id,
            "webhook-timestamp": sent_at,
            "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
        }
        try:
            with gevent.Timeout(PATIENCE_SECONDS, TimeoutError):
                status = self._exchange(body, headers)
        except _FAULTS as error:
            return type(error).__name__
        return None if 200 <= status < 300 else f"status {status}"

    def _exchange(self, body: bytes, headers: dict[str, str]) -> int:
        reply = self._pool.request(
            "POST",
            self._url,
            body=body,
            headers=headers,
            redirect=False,
            preload_content=False,
            decode_content=False,
        )
        with suppress(*_FAULTS):  # the status is the answer, whatever becomes of the body
            reply.read(_MOST_READ)
        reply.close()  # which leaves the connection open if the whole reply was read
        reply.release_conn()
        return reply.status
