"""The parameters, security and refusals that an operation's method, path and access give it in the spec."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby
from typing import Any

from marshmallow import Schema

from croupier.api.http import problems
from croupier.api.http.credentials import LONGEST_KEY, SHORTEST_SECRET_KEY
from croupier.api.openapi import examples

_PATH_PARAMETERS = {
    "table_id": {"description": "The table's `id`.", "schema": {"type": "string"}},
    "seat": {
        "description": "The seat's number.",
        "schema": {"type": "integer", "format": "int64", "minimum": 0},
    },
    "round": {
        "description": "The round's number.",
        "schema": {"type": "integer", "format": "int64", "minimum": 1},
    },
    "game": {"description": "The game's `id`, from `GET /v1/games`.", "schema": {"type": "string"}},
}
_WITH_NO_CORRUPT_TABLE = {("DELETE", "/v1/tables/<table_id>"), ("GET", "/v1/tables"), ("GET", "/v1/feed")}
_RETRY_AFTER = {
    "description": "The seconds to wait before trying again.",
    "schema": {"type": "integer", "format": "int64"},
}


class Access(Enum):
    ANYONE = auto()
    API_KEY = auto()
    ANY_TOKEN_OR_NONE = auto()
    TOKEN = auto()
    APP_OR_NONE = auto()
    APP = auto()


# openapi-python-client demands a credential wherever an operation names one, even an optional one.
# So "a token or none" is the document's default, and the API key is a plain header.
SECURITY: dict[Access, dict[str, Any]] = {
    Access.ANYONE: {"security": []},
    Access.API_KEY: {},
    Access.APP_OR_NONE: {},
    Access.APP: {"security": [{"token": []}]},
    Access.ANY_TOKEN_OR_NONE: {},
    Access.TOKEN: {"security": [{"token": []}]},
}
_API_KEY = {
    "name": "X-API-Key",
    "in": "header",
    "required": False,
    "description": "One of the server's `CROUPIER_API_KEYS`, if it has any.",
    "schema": {"type": "string"},
}


def path_parameters(path: str) -> list[dict[str, Any]]:
    return [{"name": name, "in": "path", **_PATH_PARAMETERS[name]} for name in re.findall(r"(\w+)>", path)]


def headers(method: str, access: Access) -> list[dict[str, Any]]:
    keys = [_idempotency_key(guards_tokens=access is not Access.TOKEN)] if method == "POST" else []
    return [*keys, _API_KEY] if access is Access.API_KEY else keys


def refusals(
    method: str, path: str, access: Access, own: Iterable[str], problem: type[Schema]
) -> dict[int, Any]:
    codes = {*own, *_usual_refusals(method, path, access)}
    responses = {}
    listed = [code for code in problems.CODES if code in codes]
    for status, group in groupby(listed, key=lambda code: problems.CODES[code][0]):
        these = list(group)
        media = {"schema": problem}
        shown = examples.of_problems(these)
        responses[status] = {
            "description": " ".join(f"`{code}`: {problems.CODES[code][1]}." for code in these),
            "content": {problems.MEDIA_TYPE: media | ({"examples": shown} if shown else {})},
            **({"headers": {"Retry-After": _RETRY_AFTER}} if status in (429, 503) else {}),
        }
    return responses


def _usual_refusals(method: str, path: str, access: Access) -> list[str]:
    stored = path.startswith("/v1/") and not path.startswith("/v1/games") and not path.endswith("/socket")
    applies = {
        "malformed_json": method != "GET",
        "too_large": method != "GET",
        "invalid_request": path.startswith("/v1/"),
        "idempotency_key_reused": method == "POST",
        "unauthorized": access is not Access.ANYONE,
        "forbidden": "<table_id>" in path,
        "table_not_found": stored and "<table_id>" in path,
        "table_corrupt": stored and (method, path) not in _WITH_NO_CORRUPT_TABLE,
        "seat_not_found": "seat>" in path,
        "rate_limited": method in ("POST", "PATCH"),
        "store_unavailable": stored,
    }
    return [code for code, it_does in applies.items() if it_does]


def _idempotency_key(guards_tokens: bool) -> dict[str, Any]:
    description = (
        "A new random value, such as a UUID, for each request, and the same one for its retries. A retry"
        " changes nothing and gives the first success again, with the table as it is now. A move that"
        " the table refused is refused again."
    )
    if guards_tokens:
        description += " Here it is all that guards the tokens, so keep it secret."
    return {
        "name": "Idempotency-Key",
        "in": "header",
        "required": False,
        "description": description,
        "schema": {
            "type": "string",
            "minLength": SHORTEST_SECRET_KEY if guards_tokens else 1,
            "maxLength": LONGEST_KEY,
        },
    }
