"""Reads a request's body, query and headers."""

import codecs
import hashlib
import json
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from itertools import islice
from typing import Any, NoReturn

import msgspec
from flask import Request
from gunicorn.http.errors import ParseException
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from croupier.config import MAX_BODY_BYTES
from croupier.referee.tokens import Sender
from croupier.store.records import REQUEST_BYTES
from croupier_engine.refusal import Refusal, invalid

SHORTEST_SECRET_KEY, LONGEST_KEY = 32, 255
_MOST_ERRORS = 20
_canonical = msgspec.json.Encoder(order="deterministic").encode


class Parser(FlaskParser):
    def load_json(self, req: Request, schema: Schema | None = None) -> Any:
        """Whatever the Content-Type: curl labels a body as a form unless told otherwise."""
        body = _body(req).removeprefix(codecs.BOM_UTF8)
        try:
            value = json.loads(body, object_pairs_hook=_object, parse_constant=int) if body.strip() else None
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
            raise _malformed(
                "The body has a number that is NaN, infinite or thousands of digits long."
            ) from None
        return {} if value is None else value

    def load_querystring(self, req: Request, schema: Schema) -> Any:
        for name, values in req.args.lists():
            if len(set(values)) > 1:
                raise _twice(name)
        return {name: value or None for name, value in req.args.items()}

    def refuse_unread(self, req: Request, *, query: bool, body: bool) -> None:
        """What a route would ignore may be a condition, or another seat, so it must not go ahead."""
        if query and req.query_string and (name := next(iter(req.args), None)) is not None:
            raise invalid(
                _shown(name), f"This route takes no query. Leave out {_shown(name)}, or put it in the body."
            )
        if body and (sent := self.load_json(req)) != {}:
            name = _shown(next(iter(sent))) if isinstance(sent, dict) else "body"
            raise invalid(name, f"This route takes no body. Leave out {name}.")

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        (messages,) = error.messages_dict.values()
        errors = dict(islice(_flattened(messages, ""), _MOST_ERRORS))
        raise Refusal(
            "invalid_request", " ".join(f"{field}: {text}" for field, text in errors.items()), errors
        )


def _malformed(detail: str) -> Refusal:
    return Refusal("malformed_json", detail)


def _twice(name: str) -> Refusal:
    return invalid(_shown(name), f"{_shown(name)} is given twice, with different values. Send it once.")


def _shown(name: str) -> str:
    return name[:80].encode(errors="replace").decode()


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    for name, value in pairs if len(members) < len(pairs) else ():
        if members[name] != value:
            raise _twice(name)
    return members


def _body(req: Request) -> bytes:
    length = int(req.environ.get("CONTENT_LENGTH") or 0)
    body: bytes | None = None
    if length <= MAX_BODY_BYTES:
        with suppress(OSError, ParseException):
            body = req.environ["wsgi.input"].read(length or MAX_BODY_BYTES + 1)
    if max(length, len(body or b"")) > MAX_BODY_BYTES:
        raise Refusal("too_large", f"A body is at most {MAX_BODY_BYTES} bytes.")
    if body is None or len(body) < length:  # or a bet whose amount was lost would pass for the least bet
        raise _malformed("The body did not arrive whole. Send the request again.")
    return body


def _flattened(messages: Any, path: str) -> Iterator[tuple[str, str]]:
    if not isinstance(messages, Mapping):
        yield path or "body", messages[0]
        return
    for name, inner in messages.items():
        step = f"[{name}]" if isinstance(name, int) else f".{_shown(name)}" if path else _shown(name)
        yield from _flattened(inner, path + step)


def bearer(req: Request) -> str | None:
    header: str | None = req.environ.get("HTTP_AUTHORIZATION")
    if header is None:
        return None
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal("unauthorized", "Write the header as `Authorization: Bearer TOKEN`.")
    return token.strip()


def sender(req: Request, token: str | None, body: object, *, key_is_secret: bool = False) -> Sender:
    key = req.environ.get("HTTP_IDEMPOTENCY_KEY", "").strip() if req.method == "POST" else ""
    if len(key) > LONGEST_KEY:
        raise invalid("Idempotency-Key", f"An Idempotency-Key is at most {LONGEST_KEY} characters.")
    if key and key_is_secret and len(key) < SHORTEST_SECRET_KEY:
        detail = (
            f"This Idempotency-Key guards tokens. Send a UUID, or {SHORTEST_SECRET_KEY} random characters."
        )
        raise invalid("Idempotency-Key", detail)
    # Of what the request means, so that a retry may be spaced, ordered or spelled differently.
    meaning = _canonical((req.endpoint, req.view_args, body))
    return Sender(
        token, key or secrets.token_hex(16), bool(key), hashlib.sha256(meaning).digest()[:REQUEST_BYTES]
    )


def client_address(req: Request, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """The nearest address that is not a trusted proxy. An IPv6 client holds a whole /64."""
    address = _address(req.remote_addr or "")
    for hop in reversed(req.headers.get("X-Forwarded-For", "").split(",")):
        forwarded = _address(hop)
        if not (address and forwarded and any(address in network for network in proxies)):
            break
        address = forwarded
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
