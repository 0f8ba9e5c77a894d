"""Declares a route once, for both flask-smorest's validation and the spec."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from http import HTTPStatus
from itertools import groupby
from typing import Any

import flask_smorest
import msgspec
from flask import Response, request
from msgspec import NODEFAULT

from croupier.api import examples, problems
from croupier.api.annotations import fields_of, prose
from croupier.api.parsing import LONGEST_KEY, SHORTEST_SECRET_KEY, Parser
from croupier.api.schemas import Schemas, Struct

_encode = msgspec.json.Encoder().encode

_PATH_PARAMETERS = {
    "table_id": {"description": "The table's `id`.", "schema": {"type": "string"}},
    "seat": {
        "description": "The seat's number.",
        "schema": {"type": "integer", "format": "int64", "minimum": 0},
    },
    "game": {"description": "The game's `id`, such as `fuck_the_dealer`.", "schema": {"type": "string"}},
}
_RETRY_AFTER = {
    "description": "The seconds to wait before trying again.",
    "schema": {"type": "integer", "format": "int64"},
}


class Access(Enum):
    ANYONE = auto()
    API_KEY = auto()
    ANY_TOKEN_OR_NONE = auto()
    TOKEN = auto()


# openapi-python-client demands a credential wherever an operation names one, even an optional one.
# So "a token or none" is the document's default, and the API key is a plain header.
_SECURITY: dict[Access, dict[str, Any]] = {
    Access.ANYONE: {"security": []},
    Access.API_KEY: {"security": []},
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


class Routes(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()

    def __init__(self, name: str, description: str, schemas: Schemas) -> None:
        super().__init__(name, __name__, description=description)
        self._schemas = schemas

    def operation(
        self,
        route: str,
        operation_id: str,
        *,
        access: Access,
        reply: Struct | None = None,
        status: int = 200,
        body: Struct | None = None,
        query: Struct | None = None,
        refusals: Iterable[str] = (),
        about: object = None,
        header: dict[str, Any] | None = None,
        success: dict[str, Any] | None = None,
    ) -> Callable[[Callable[..., Any]], None]:
        """The view takes its parsed body or query, then its path's parts, and returns a struct.

        Its docstring, or that of `about`, is the operation's summary and description.
        """
        method, path = route.split()
        versioned = path.startswith("/v1/")
        codes = [*refusals, *_usual_refusals(method, path, access)]
        headers = [header] if header else []
        if method == "POST":
            headers.append(_idempotency_key(guards_tokens=access is not Access.TOKEN))
        if access is Access.API_KEY:
            headers.append(_API_KEY)

        def register(view: Callable[..., Any]) -> None:
            def respond(*args: Any, **parts: Any) -> Response:
                if versioned:
                    self.ARGUMENTS_PARSER.refuse_unread(request, query=not query, body=not body)
                result = view(*args, **parts)
                if isinstance(result, Response):
                    return result
                return Response(_encode(result), status, content_type="application/json")

            summary, description = prose(about or view)
            docs = {
                "operationId": operation_id,
                "summary": summary,
                "description": description,
                **_SECURITY[access],
                "responses": self._refusals(codes) | ({status: success} if success else {}),
            }
            document = self.response(
                status,
                reply and self._schemas.reply(reply),
                description=prose(reply)[0] if reply else HTTPStatus(status).phrase,
                example=reply and examples.reply(operation_id),
            )
            # Those two decorators only document here, so their notes are kept and their wrappers are not.
            handler: Any = respond
            handler._apidoc = self.doc(**docs)(document(respond))._apidoc
            if body:
                required = any(it.default is NODEFAULT for it in fields_of(body).values())
                schema, example = self._schemas.request(body)(), examples.request(operation_id)
                handler = self.arguments(schema, required=required, example=example)(handler)
            if query:
                handler = self.arguments(self._schemas.request(query)(), location="query")(handler)
            # Through `doc`, the headers would replace the query's parameters and the 422 would stay generic.
            generated = handler._apidoc.setdefault("arguments", {})
            generated.pop("responses", None)
            generated.setdefault("parameters", []).extend(headers)
            parts = [
                {"name": name, "in": "path", **_PATH_PARAMETERS[name]} for name in re.findall(r"(\w+)>", path)
            ]
            self.add_url_rule(path, operation_id, handler, methods=[method], parameters=parts)

        return register

    def _refusals(self, codes: Iterable[str]) -> dict[int, Any]:
        responses = {}
        listed = [code for code in problems.CODES if code in set(codes)]
        for status, group in groupby(listed, key=lambda code: problems.CODES[code][0]):
            these = list(group)
            media = {"schema": self._schemas.reply(problems.Problem)}
            shown = examples.of_problems(these)
            responses[status] = {
                "description": " ".join(f"`{code}`: {problems.CODES[code][1]}." for code in these),
                "content": {problems.MEDIA_TYPE: media | ({"examples": shown} if shown else {})},
                **({"headers": {"Retry-After": _RETRY_AFTER}} if status in (429, 503) else {}),
            }
        return responses


def _usual_refusals(method: str, path: str, access: Access) -> list[str]:
    stored = path.startswith(("/v1/tables", "/v1/join"))
    applies = {
        "malformed_json": method != "GET",
        "too_large": method != "GET",
        "invalid_request": path.startswith("/v1/"),
        "idempotency_key_reused": method == "POST",
        "unauthorized": access is not Access.ANYONE,
        "forbidden": "<table_id>" in path,
        "table_not_found": "<table_id>" in path,
        "seat_not_found": "seat>" in path,
        "rate_limited": method in ("POST", "PATCH"),
        "store_unavailable": stored,
    }
    return [code for code, it_does in applies.items() if it_does]


def _idempotency_key(guards_tokens: bool) -> dict[str, Any]:
    description = (
        "A new random value, such as a UUID, for each request, and the same one for its retries. A retry"
        " changes nothing and gives the first success again, with the table as it is now."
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
