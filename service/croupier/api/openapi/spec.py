"""The OpenAPI document's own settings. Its operations and schemas come from the routes."""

from collections.abc import Sequence
from functools import cached_property
from importlib.metadata import version
from typing import Any

import flask_smorest
import msgspec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_instance
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from flask import Flask
from marshmallow import INCLUDE, Schema

from croupier.api.openapi import examples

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

    def operation_helper(self, path: str | None = None, operations: Any = None, **more: Any) -> None:
        """In the order in which they are read: the request, and then its replies by status."""
        for method, operation in operations.items():
            asked = {part: operation[part] for part in ("parameters", "requestBody") if part in operation}
            operations[method] = (
                asked | operation | {"responses": dict(sorted(operation["responses"].items()))}
            )
        super().operation_helper(path, operations, **more)


class Api(flask_smorest.Api):  # type: ignore[misc]
    """Without flask-smorest's own errors and paging: each operation lists its refusals."""

    DEFAULT_ERROR_RESPONSE_NAME = None

    def __init__(
        self, app: Flask, routes: Sequence[flask_smorest.Blueprint], messages: Sequence[type[Schema]]
    ) -> None:
        """`messages` are the schemas that no operation has: the socket's own, and the webhook's."""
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
        self._flask, self._routes, self._messages = app, routes, messages
        for blueprint in routes:
            app.register_blueprint(blueprint)

    @cached_property
    def document(self) -> bytes:
        """As JSON. Writing it is a sixth of a worker's start, and most workers are never asked for it."""
        for blueprint in self._routes:
            blueprint.register_views_in_doc(
                self, self._flask, self.spec, name=blueprint.name, parameters=None
            )
            self.spec.tag({"name": blueprint.name, "description": blueprint.description})
        for schema in self._messages:
            self.spec.components.schema(schema.__name__, schema=schema)
        return msgspec.json.format(msgspec.json.encode(self.spec.to_dict())) + b"\n"

    # These would add schemas of flask-smorest's own, and it has no public way to leave them out.
    def _register_responses(self) -> None: ...

    def _register_pagination_header(self) -> None: ...
