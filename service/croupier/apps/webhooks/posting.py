"""Sends one webhook, signed as the Standard Webhooks specification says."""

import base64
import hmac
import logging
import time
from contextlib import suppress
from http import HTTPStatus
from importlib.metadata import version

import gevent
import msgspec
import urllib3

from croupier.apps.webhooks.messages import Webhook
from croupier.apps.webhooks.outbox import Failure
from croupier.config.apps import App
from croupier.store.app_writes import WEBHOOK_PATIENCE_MS

_CONNECT_SECONDS = 5  # for each of a host's addresses, so that a dead one leaves time for the next
_MOST_READ = 16 * 1024  # of a reply, which is read only so that its connection can be used again
_FAULTS = (urllib3.exceptions.HTTPError, OSError)

logging.getLogger("urllib3").propagate = False  # its lines quote the URL, which may hold a secret


class Poster:
    def __init__(self, app: App, connections: int, patience_seconds: int) -> None:
        self._url, self._secrets = app.webhook_url or "", app.webhook_secret
        self._patience_seconds = patience_seconds
        timeout = urllib3.Timeout(connect=_CONNECT_SECONDS, read=patience_seconds)
        self._pool = urllib3.PoolManager(maxsize=connections, retries=False, timeout=timeout)
        self._headers = {"Content-Type": "application/json", "User-Agent": f"Croupier/{version('croupier')}"}

    def post(self, webhook_id: str, webhook: Webhook) -> Failure | None:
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
        reply = None
        try:
            # urllib3's timeouts restart with each address and each byte, so this one bounds the whole call.
            # It must not be an OSError, or urllib3 would just try the next address.
            with suppress(gevent.Timeout), gevent.Timeout(self._patience_seconds):
                reply = self._send(body, headers)
                with suppress(*_FAULTS):  # the status is the answer, whatever becomes of the body
                    reply.read(_MOST_READ)
        except _FAULTS as error:
            return Failure(type(error).__name__)
        if reply is None:
            return Failure(f"no answer in {self._patience_seconds} seconds")
        reply.close()  # which leaves the connection open if the whole reply was read
        reply.release_conn()
        if 200 <= reply.status < 300:
            return None
        return Failure(
            f"status {reply.status}", _retry_after_ms(reply), is_gone=reply.status == HTTPStatus.GONE
        )

    def _send(self, body: bytes, headers: dict[str, str]) -> urllib3.BaseHTTPResponse:
        return self._pool.request(
            "POST",
            self._url,
            body=body,
            headers=headers,
            redirect=False,
            preload_content=False,
            decode_content=False,
        )


def _retry_after_ms(reply: urllib3.BaseHTTPResponse) -> int:
    with suppress(urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        return min(round(1000 * (urllib3.Retry().get_retry_after(reply) or 0)), WEBHOOK_PATIENCE_MS)
    return 0
