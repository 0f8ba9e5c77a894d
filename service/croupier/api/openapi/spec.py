"""Writes the OpenAPI document with apispec. Its operations and schemas come from the routes."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import msgspec
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_instance
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import INCLUDE, Schema

from croupier.api.openapi import conventions, examples
from croupier.api.openapi.operations import Routes

_DESCRIPTION = """\
A referee for party card games. It keeps the rules, the cards and the score, and your app draws the table.

1. `POST /v1/tables` with a game and its players, and keep the tokens.
2. Send any entry of `table.actions` to `POST /v1/tables/{table_id}/{action}`, beginning with `start`. \
Its `inputs` say what the body takes.
3. Draw `table.state`, and post each event's `text`. Follow along with `/events` or `/stream`.

A card is its rank and then its suit: `AS`, `10D`, `7H`. The only private cards in any reply are in \
`you` and in that seat's own `actions`. Absent values are left out, never null. Replies may gain fields, \
games, actions and event types, so ignore what you do not know. \
Give every POST an `Idempotency-Key`, and a retry is always safe.
"""
_FLASK_PARAMETER = re.compile(r"<(?:[^<>]*:)?(\w+)>")
_SECURITY = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "A table's host token, a seat's token or an app's key.",
    },
}


class _Converter(OpenAPIConverter):
    def schema2jsonschema(self, schema: Any) -> Any:
        """apispec leaves `additionalProperties` out of a schema that has a description."""
        converted = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        return converted | {"additionalProperties": resolve_schema_instance(schema).unknown == INCLUDE}


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


def document(tags: Sequence[Routes], messages: Sequence[type[Schema]]) -> bytes:
    """As JSON. `messages` are the schemas that no operation has: the socket's own, and the webhook's."""
    spec = APISpec(
        "Croupier",
        version("croupier"),
        "3.1.0",
        [_Plugin(lambda schema: type(resolve_schema_instance(schema)).__name__)],
        info={"description": _DESCRIPTION},
        servers=[{"url": "/", "description": "The server that this document came from."}],
        components={"securitySchemes": _SECURITY, "examples": examples.problems()},
        security=[{"token": []}, {}],
    )
    for routes in tags:
        spec.tag({"name": routes.name, "description": routes.description})
        for method, path, operation in routes.operations.values():
            spec.path(
                _FLASK_PARAMETER.sub(r"{\1}", path),
                operations={method.lower(): operation},
                parameters=conventions.path_parameters(path),
            )
    for schema in messages:
        spec.components.schema(schema.__name__, schema=schema)
    return msgspec.json.format(msgspec.json.encode(spec.to_dict())) + b"\n"
