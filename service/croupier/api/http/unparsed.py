"""The reply to a request whose head was refused, and which therefore reached no route."""

from collections.abc import Collection
from typing import Any

import msgspec
from flask import Request, Response
from werkzeug.http import http_date

from croupier.api.http import problems
from croupier.api.http.middleware import PROBLEM_CODE, Header, Middleware
from croupier_engine.refusal import Refusal


def refuse_unparsed(origins: Collection[str], refusal: Refusal) -> bytes:
    """A whole HTTP reply. It goes through the middleware, so that it is logged and counted like any other."""
    body = problems.problem(refusal)
    closing = {"Date": http_date(), "Connection": "close"}
    response = Response(msgspec.json.encode(body), body.status, closing, content_type=problems.MEDIA_TYPE)
    unknown = Request({"REQUEST_METHOD": "UNKNOWN", "PATH_INFO": "", PROBLEM_CODE: refusal.code})
    lines: list[str] = []

    def start(status: str, headers: list[Header], exc_info: Any = None) -> Any:
        lines.extend([f"HTTP/1.1 {status}", *(f"{name}: {value}" for name, value in headers)])

    content = b"".join(Middleware(response, origins)(unknown.environ, start))
    return "\r\n".join([*lines, "", ""]).encode() + content
