"""The reply to a request whose head was refused, and which therefore reached no route."""

from collections.abc import Collection, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug.http import http_date

from croupier.api.http import problems
from croupier.api.http.middleware import Header, Middleware
from croupier.monitoring.served import SERVED
from croupier_engine.refusal import Refusal


def refuse_unparsed(origins: Collection[str], refusal: Refusal) -> bytes:
    """A whole HTTP reply. It goes through the middleware, so that it is logged and counted like any other."""
    lines: list[str] = []

    def refuse(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        reply = problems.response(refusal, environ[SERVED])
        reply.headers.update({"Date": http_date(), "Connection": "close"})
        return reply(environ, start_response)

    def start(status: str, headers: list[Header], exc_info: Any = None) -> Any:
        lines.extend([f"HTTP/1.1 {status}", *(f"{name}: {value}" for name, value in headers)])

    content = b"".join(Middleware(refuse, origins)({"REQUEST_METHOD": "UNKNOWN", "PATH_INFO": ""}, start))
    return "\r\n".join([*lines, "", ""]).encode() + content
