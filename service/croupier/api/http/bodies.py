"""Reads a request's body and query."""

import codecs
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, NoReturn
from wsgiref.types import WSGIEnvironment

from flask import Request
from gunicorn.http.errors import ParseException
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from croupier.api.http.fields import MOST_ERRORS
from croupier.config.settings import MAX_BODY_BYTES, MAX_SAY_BYTES
from croupier.errors import body_too_large
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.table.state.requests import Say

SENT_BODY = "croupier.body"  # in the WSGI environment


class Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema | None = None) -> Any:
        return json_of(req.environ)

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        for name, values in req.args.lists():
            if len(set(values)) > 1:
                raise _twice(name)
        return {name: value or None for name, value in req.args.items()}

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        (messages,) = error.messages_dict.values()
        raise _refusal(messages)


def json_of(environ: WSGIEnvironment) -> Any:
    """Reads JSON whatever the Content-Type says, because curl labels a body as a form by default."""
    value = environ[SENT_BODY] = read_json(_body(environ))
    return value


def refuse_query(environ: WSGIEnvironment, *, takes_body: bool) -> None:
    """Refuses a query that the route would ignore, since it may hold a condition or name another seat."""
    if environ.get("QUERY_STRING"):
        for name in map(safe_name, Request(environ, populate_request=False).args):
            instead = ", or put it in the body" if takes_body else ""
            raise invalid(name, f"This route takes no query. Leave out {name}{instead}.")


def refuse_body(environ: WSGIEnvironment) -> None:
    """Refuses a body that the route would ignore, for the same reason."""
    if (sent := json_of(environ)) != {}:
        name = safe_name(next(iter(sent))) if isinstance(sent, dict) else "body"
        raise invalid(name, f"This route takes no body. Leave out {name}.")


def read_json(body: bytes) -> Any:
    body = body.removeprefix(codecs.BOM_UTF8)
    try:
        value = _decode(body.decode(json.detect_encoding(body), "surrogatepass")) if body.strip() else None
    except UnicodeError:
        raise _malformed("The body is not UTF-8. Save it as UTF-8, not as ANSI.") from None
    except RecursionError:
        raise _malformed("The body is nested too deeply.") from None
    except json.JSONDecodeError as error:
        raise _malformed(
            f"The body is not JSON at line {error.lineno}, column {error.colno}. Names and text need"
            " straight double quotes, which a shell may have removed. Comments and trailing commas are"
            " not allowed."
        ) from None
    except ValueError:
        raise _malformed("The body has a number that is NaN, infinite or thousands of digits long.") from None
    return {} if value is None else value


def load(schema: Schema, sent: object) -> Any:
    """Validates a body that did not come through a route, such as a move on a socket."""
    try:
        return schema.load(sent)  # type: ignore[arg-type]
    except ValidationError as error:
        raise _refusal(error.messages) from None


def _refusal(messages: object) -> Refusal:
    errors = dict(islice(_flattened(messages, ""), MOST_ERRORS))
    return Refusal("invalid_request", " ".join(f"{field}: {text}" for field, text in errors.items()), errors)


def _malformed(detail: str) -> Refusal:
    return Refusal("malformed_json", detail)


def _twice(name: str) -> Refusal:
    return invalid(safe_name(name), f"{safe_name(name)} is given twice, with different values. Send it once.")


def safe_name(name: str) -> str:
    """A field name that a client sent, cut short and made safe to quote back."""
    return name[:80].encode(errors="replace").decode()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    for name, value in pairs if len(members) < len(pairs) else ():
        if members[name] != value:
            raise _twice(name)
    return members


_decode = json.JSONDecoder(object_pairs_hook=_object, parse_constant=int).decode


def _body(environ: WSGIEnvironment) -> bytes:
    length = int(environ.get("CONTENT_LENGTH") or 0)
    body: bytes | None = None
    most = MAX_SAY_BYTES if environ["PATH_INFO"].rstrip("/").endswith(f"/{Say.action}") else MAX_BODY_BYTES
    if length <= most:
        with suppress(OSError, ParseException):
            body = environ["wsgi.input"].read(length or most + 1)
    if max(length, len(body or b"")) > most:
        raise body_too_large()
    if body is None or len(body) < length:  # a bet that lost its body would be taken as the minimum bet
        raise _malformed("The body did not arrive whole. Send the request again.")
    return body


def _flattened(messages: Any, path: str) -> Iterator[tuple[str, str]]:
    if not isinstance(messages, Mapping):
        yield path or "body", messages[0]
        return
    for name, inner in messages.items():
        step = f"[{name}]" if isinstance(name, int) else f".{safe_name(name)}" if path else safe_name(name)
        yield from _flattened(inner, path + step)
