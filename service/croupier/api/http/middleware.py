"""What every reply gets: an id, CORS headers, a line in the log and a count in the metrics.

CORS is written here because flask-cors would add 3 to 4% to a move.
"""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import request

from croupier.monitoring.served import SERVED, Served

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
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = given if given and _SAFE_ID.fullmatch(given) else os.urandom(8).hex()
        served = environ[SERVED] = Served(request_id, environ["REQUEST_METHOD"].upper())

        def start(status: str, headers: list[Header], exc_info: Any = None) -> Any:
            if not environ["PATH_INFO"].startswith(("/docs", "/play")):
                headers.append(("Cache-Control", "no-store"))
            headers += [
                ("X-Request-ID", request_id),
                ("X-Content-Type-Options", "nosniff"),
                *self._cors(environ),
            ]
            served.record(int(status[:3]))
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


def note_route(endpoint: str | None, parts: Mapping[str, Any] | None) -> None:
    """Flask calls this once it has matched a request to a route, or failed to."""
    served: Served = request.environ[SERVED]
    served.table_id = (parts or {}).get("table_id")
    served.operation = (
        "preflight" if served.method == "OPTIONS" else (endpoint or "unknown").rpartition(".")[2]
    )
