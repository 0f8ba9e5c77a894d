"""What every reply gets: an id, CORS headers, a line in the log and a count in the metrics.

CORS is written here because flask-cors would add 3 to 4% to a move.
"""

import logging
import os
import re
import time
from collections.abc import Collection, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request
from msgspec import Struct

from croupier.api.http.credentials import APP_NAME
from croupier.monitoring import logs, metrics

REQUEST_ID, PROBLEM_CODE = "croupier.request_id", "croupier.code"  # in the WSGI environment

Header = tuple[str, str]
_SAFE_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_HEADER_NAMES = re.compile(r"[\w, -]+", re.ASCII)
_EXPOSED = ("Access-Control-Expose-Headers", "Date, ETag, Retry-After, X-Request-ID")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE"),
    ("Access-Control-Max-Age", "7200"),
]


class Middleware:
    def __init__(self, app: WSGIApplication, origins: Collection[str]) -> None:
        self._app, self._origins = app, origins

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, given = time.perf_counter(), environ.get("HTTP_X_REQUEST_ID")
        request_id = environ[REQUEST_ID] = (
            given if given and _SAFE_ID.fullmatch(given) else os.urandom(8).hex()
        )

        def start(status: str, headers: list[Header], exc_info: Any = None) -> Any:
            if not environ["PATH_INFO"].startswith(("/docs", "/play")):
                headers.append(("Cache-Control", "no-store"))
            headers += [
                ("X-Request-ID", request_id),
                ("X-Content-Type-Options", "nosniff"),
                *self._cors(environ),
            ]
            record(_served(environ["werkzeug.request"], int(status[:3]), time.perf_counter() - began))
            return start_response(status, headers, exc_info)

        return self._app(environ, start)

    def _cors(self, environ: WSGIEnvironment) -> list[Header]:
        if "*" in self._origins:
            headers = [("Access-Control-Allow-Origin", "*"), _EXPOSED]
        elif (origin := environ.get("HTTP_ORIGIN")) in self._origins:
            headers = [("Access-Control-Allow-Origin", str(origin)), ("Vary", "Origin"), _EXPOSED]
        else:
            return [("Vary", "Origin")]
        if environ["REQUEST_METHOD"] == "OPTIONS":
            headers += _PREFLIGHT
            if wanted := _HEADER_NAMES.fullmatch(environ.get("HTTP_ACCESS_CONTROL_REQUEST_HEADERS", "")):
                headers.append(("Access-Control-Allow-Headers", wanted[0]))
        return headers


class Served(Struct, frozen=True):
    """A request, or a move on a socket, that has been answered."""

    request_id: str
    method: str
    operation: str
    status: int
    seconds: float
    table_id: str | None
    code: str | None
    app: str | None


def _served(request: Request, status: int, seconds: float) -> Served:
    environ, table_id = request.environ, (request.view_args or {}).get("table_id")
    operation = (
        "preflight" if request.method == "OPTIONS" else (request.endpoint or "unknown").rpartition(".")[2]
    )
    code, app = environ.get(PROBLEM_CODE), environ.get(APP_NAME)
    return Served(environ[REQUEST_ID], request.method, operation, status, seconds, table_id, code, app)


def record(it: Served) -> None:
    metrics.count_request(it.operation, it.status, it.seconds, it.app)
    if not logs.log.isEnabledFor(logging.INFO):
        return
    # No path: a whole table id lets anyone watch, and a mistaken URL could hold a token.
    line = {"request_id": it.request_id, "method": it.method, "operation": it.operation}
    if it.table_id:
        line["table"] = logs.short_id(it.table_id)
    if it.code:
        line["code"] = it.code
    if it.app:
        line["app"] = it.app
    logs.write("info", "request", **line, status=it.status, ms=round(1000 * it.seconds, 2))
