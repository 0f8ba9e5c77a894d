"""The OpenAPI document's own settings. Its operations and schemas come from the routes."""

from importlib.metadata import version
from typing import Any

import flask_smorest
import msgspec
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_instance
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from flask import Flask
from marshmallow import INCLUDE

from croupier.api import examples

_DESCRIPTION = """\
A referee for party card games. It keeps the rules, the cards and the score, and your app draws the table.

1. `POST /v1/tables` with a game and its players, and keep the tokens.
2. Send any entry of `table.actions` to `POST /v1/tables/{table_id}/{action}`, beginning with `start`.
3. Draw `table.state`, and post each event's `text`. Follow along with `/events` or `/stream`.

A card is its rank and then its suit: `AS`, `10D`, `7H`. The only private cards in any reply are in \
`you.cards`. Absent values are left out, never null. Replies may gain fields, games, actions and event \
types, so ignore what you do not know. Give every POST an `Idempotency-Key`, and a retry is always safe.
"""
_SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "A table's host token, or a seat's token."},
}


class _Converter(OpenAPIConverter):
    def schema2jsonschema(self, schema: Any) -> Any:
        """apispec leaves `additionalProperties` out of a schema that has a description."""
        converted = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        return converted | {"additionalProperties": resolve_schema_instance(schema).unknown == INCLUDE}


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


class Api(flask_smorest.Api):  # type: ignore[misc]
    """Without flask-smorest's own errors and paging: each operation lists its refusals."""

    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(self, app: Flask) -> None:
        options = {
            "title": "Croupier",
            "version": version("croupier"),
            "openapi_version": "3.1.0",
            "info": {"description": _DESCRIPTION},
            "servers": [{"url": "/", "description": "The server that this document came from."}],
            "components": {"securitySchemes": _SECURITY, "examples": examples.problems()},
            "security": [{"token": []}, {}],
            "marshmallow_plugin": _Plugin(lambda schema: type(resolve_schema_instance(schema)).__name__),
        }
        super().__init__(app, spec_kwargs=options)

    def _register_error_handlers(self) -> None: ...

    def _register_responses(self) -> None: ...

    def _register_pagination_header(self) -> None: ...


def spec_as_json(spec: APISpec) -> bytes:
    return msgspec.json.format(msgspec.json.encode(spec.to_dict())) + b"\n"
