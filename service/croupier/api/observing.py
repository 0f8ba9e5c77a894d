"""What every request gets: an id, a line in the log, and a count in the metrics."""

import logging
import re
import secrets
import time

from flask import Flask, Response, request

from croupier import logs, metrics

_SAFE_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)


def observe(app: Flask) -> None:
    app.before_request(_begin)
    app.after_request(_end)


def _begin() -> None:
    environ = request.environ
    given = environ.get("HTTP_X_REQUEST_ID", "")
    environ["croupier.request_id"] = given if _SAFE_ID.fullmatch(given) else secrets.token_hex(8)
    environ["croupier.began"] = time.perf_counter()


def _end(response: Response) -> Response:
    environ = request.environ
    seconds = time.perf_counter() - environ["croupier.began"]
    request_id = environ["croupier.request_id"]
    response.headers.add("X-Request-ID", request_id)
    response.headers.add("X-Content-Type-Options", "nosniff")
    response.headers.setdefault("Cache-Control", "no-store")

    operation = (request.endpoint or "unknown").rpartition(".")[2]
    if request.method == "OPTIONS":
        operation = "preflight"
    metrics.count_request(operation, response.status_code, seconds)
    if logs.log.isEnabledFor(logging.INFO):
        # No path: a whole table id lets anyone watch, and a mistaken URL could hold a token.
        extra = {
            "table": (request.view_args or {}).get("table_id", "")[:8],
            "code": environ.get("croupier.code"),
        }
        logs.write(
            "info",
            "request",
            request_id=request_id,
            method=request.method,
            operation=operation,
            status=response.status_code,
            ms=round(1000 * seconds, 2),
            **{name: value for name, value in extra.items() if value},
        )
    return response
