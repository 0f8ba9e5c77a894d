"""Who sent a request: its token or app, its Idempotency-Key, and whom its limits are counted against."""

import hashlib
import secrets
from collections.abc import Mapping
from typing import Any
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import request

from croupier.api.http.addresses import client_address
from croupier.config.apps import TABLE_TOKEN, App
from croupier.config.settings import Config
from croupier.following.readers import Viewer
from croupier.following.wire import Wire
from croupier.monitoring.served import SERVED
from croupier.referee import tokens
from croupier.referee.limits import Source
from croupier.referee.tokens import Credential, Requester, Viewpoint
from croupier.store.records import REQUEST_BYTES
from croupier_engine.refusal import Refusal, invalid

SHORTEST_SECRET_KEY, LONGEST_KEY = 32, 255
_canonical = msgspec.json.Encoder(order="deterministic").encode


class Credentials:
    """A method that is given no `environ` reads the request that Flask is serving."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._apps = {tokens.digest(key): app for app in config.apps for key in app.keys}

    def of_token(self, token: str | None) -> Credential:
        return self._apps.get(tokens.digest(token), token) if token and self._apps else token

    def bearer(self) -> Credential:
        return self.bearer_of(request.environ)

    def bearer_of(self, environ: WSGIEnvironment) -> Credential:
        header: str | None = environ.get("HTTP_AUTHORIZATION")
        if header is None:
            return None
        if (token := bearer_in(header)) is None:
            raise Refusal("unauthorized", "Write the header as `Authorization: Bearer TOKEN`.")
        credential = self.of_token(token)
        if isinstance(credential, App):
            environ[SERVED].app = credential.name
        return credential

    def app(self) -> App:
        if isinstance(credential := self.bearer(), App):
            return credential
        raise Refusal("unauthorized", "Send an app's key as `Authorization: Bearer KEY`.")

    def app_or_nobody(self) -> App | None:
        """The app whose key was sent, if any. A table's token is ignored, since clients send an old one with
        a create or a join."""
        if not (
            self._apps and request.environ.get("HTTP_AUTHORIZATION", "").strip().lower().startswith("bearer")
        ):
            return None
        credential = self.bearer()
        if isinstance(credential, App):
            return credential
        if credential and TABLE_TOKEN.fullmatch(credential):
            return None
        raise Refusal("unauthorized", "That is no app's key. Check it, or leave `Authorization` out.")

    def table_token(self) -> str | None:
        """The bearer, if it has the shape of a table's token."""
        token = bearer_in(request.environ.get("HTTP_AUTHORIZATION", ""))
        return token if token and TABLE_TOKEN.fullmatch(token) else None

    def api_key(self) -> str | None:
        if not self._config.api_keys:
            return None
        given = request.headers.get("X-API-Key", "").strip()
        if not tokens.is_among(given, self._config.api_keys):
            raise Refusal(
                "unauthorized", "Creating a table here needs one of this server's keys as `X-API-Key`."
            )
        return given

    def source(self, credential: Credential) -> Source:
        if isinstance(credential, App):
            return credential
        return client_address(request.environ, self._config.trusted_proxies)

    def address_of(self, environ: WSGIEnvironment, credential: Credential) -> str | None:
        """None for an app, whose limits are its own wherever it calls from."""
        return None if isinstance(credential, App) else client_address(environ, self._config.trusted_proxies)

    def viewer(self, table_id: str, viewpoint: Viewpoint) -> Viewer:
        wire = getattr(request.environ.get("gunicorn.socket"), "wire", None) or Wire()
        return Viewer(table_id, viewpoint, self.address_of(request.environ, viewpoint.credential), wire)

    def requester(self, endpoint: str, body: object = None) -> Requester:
        """Identifies a change that is made with one of the table's tokens, or its app's key."""
        credential = self.bearer()
        return self._requester(
            endpoint, credential, tokens.holder_of(credential), idempotency_key(request.environ), body
        )

    def newcomer(self, endpoint: str, credential: Credential, holder: str, body: object) -> Requester:
        """Identifies a create or a join. A replay gives its tokens again, so its key must be long enough to
        be a secret."""
        if (key := idempotency_key(request.environ)) and len(key) < SHORTEST_SECRET_KEY:
            detail = (
                f"This Idempotency-Key guards tokens. Send a UUID, or {SHORTEST_SECRET_KEY} random"
                " characters."
            )
            raise invalid("Idempotency-Key", detail)
        return self._requester(endpoint, credential, holder, key, body)

    def _requester(
        self, endpoint: str, credential: Credential, holder: str, key: str, body: object
    ) -> Requester:
        address = self.address_of(request.environ, credential)
        return requester_of(credential, address, holder, key, endpoint, request.view_args, body)


def bearer_in(header: str) -> str | None:
    """The token of an Authorization header, or None if it has another scheme."""
    scheme, _, token = header.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def requester_of(
    credential: Credential,
    address: str | None,
    holder: str,
    key: str,
    endpoint: str,
    path: Mapping[str, Any] | None,
    body: object,
) -> Requester:
    """`endpoint` is from `endpoints.py`. The parsed body is hashed, and not its bytes, so that a retry may be
    spaced, ordered or spelled differently."""
    if len(key) > LONGEST_KEY:
        raise invalid("Idempotency-Key", f"An Idempotency-Key is at most {LONGEST_KEY} characters.")
    meaning = hashlib.sha256(_canonical((endpoint, path, body))).digest()[:REQUEST_BYTES]
    return Requester(credential, holder, key or secrets.token_hex(16), bool(key), meaning, address=address)


def idempotency_key(environ: WSGIEnvironment) -> str:
    key: str = environ.get("HTTP_IDEMPOTENCY_KEY", "")
    return key.strip() if environ["REQUEST_METHOD"].upper() == "POST" else ""
