"""The reference frontend: its files, its translations and its QR codes."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path

import segno
from flask import Flask, Response, abort, jsonify, request, send_from_directory
from marshmallow import Schema, fields, validate

from croupier import catalogues
from croupier.api.http import bodies
from croupier.api.http.credentials import Credentials
from croupier.referee.limits import QR_CODES, Limits
from croupier_engine.language.catalogues import LANGUAGES

_FOLDER = Path(str(files("croupier") / "play"))
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]+)?")
_translations = cache(catalogues.translations)


class _QrRequest(Schema):
    text = fields.String(required=True, validate=validate.Regexp(r"[!-~]{1,200}\Z"))


def add_play_page(app: Flask, limits: Limits, credentials: Credentials) -> None:
    @app.get("/play")
    @app.get("/play/<path:name>")
    def play(name: str = "index.html") -> Response:
        response = send_from_directory(_FOLDER, name)
        response.headers["Content-Security-Policy"] = _policy(request.headers.get("Host", ""))
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    @app.get("/play/texts/<language>.json")
    def play_texts(language: str) -> Response:
        if language not in LANGUAGES[1:]:
            abort(404)
        return jsonify(_translations(_FOLDER, language))

    @app.post("/play/qr")
    def play_qr() -> Response:
        """The text holds a join code, so it comes in a body, which no log keeps."""
        text = bodies.load(_QrRequest(), bodies.Parser().load_json(request))["text"]
        limits.check(QR_CODES, credentials.source(None), add=True)
        # Any mask is valid, and choosing the best of the eight is most of the work.
        matrix = segno.make_qr(text, error="m", mask=2).matrix
        return jsonify(rows=["".join(map(str, row)) for row in matrix])


def _policy(host: str) -> str:
    # Safari does not count a page's own WebSocket as 'self'.
    sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    return (
        f"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        f" connect-src 'self'{sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
