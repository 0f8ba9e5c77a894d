"""Declares a route once, for Flask, for flask-smorest's validation and for the spec."""

from collections.abc import Callable, Iterable, Sequence
from http import HTTPStatus
from typing import Any, NamedTuple

import flask_smorest
import msgspec
from flask import Response, request

from croupier.api.http import bodies, problems
from croupier.api.openapi import conventions, examples
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.schemas import Schemas
from croupier.referee.splicing import Spliced
from croupier_engine.declarations import Struct, prose

_encode = msgspec.json.Encoder().encode


class Accepted(NamedTuple):
    reply: msgspec.Struct


class Operation(NamedTuple):
    method: str
    path: str  # as Flask writes it
    document: dict[str, Any]  # its Operation Object


class Routes(flask_smorest.Blueprint):  # type: ignore[misc]
    """The routes under one tag of the spec."""

    ARGUMENTS_PARSER = bodies.Parser()

    def __init__(self, name: str, description: str, schemas: Schemas) -> None:
        super().__init__(name, __name__, description=description)
        self._schemas = schemas
        self.operations: dict[str, Operation] = {}  # by id

    def operation(
        self,
        route: str,
        operation_id: str,
        *,
        access: Access,
        reply: Struct | None = None,
        status: int = 200,
        body: Struct | None = None,
        moves: Sequence[Struct] = (),
        query: Struct | None = None,
        refusals: Iterable[str] = (),
        about: object = None,
        header: dict[str, Any] | None = None,
        success: dict[str, Any] | None = None,
        accepted: str | None = None,
        unchanged: dict[str, Any] | None = None,
    ) -> Callable[[Callable[..., Any]], None]:
        """The view takes its parsed body or query, then its path's parts, and returns a struct.

        Its docstring, or that of `about`, is the operation's summary and description. `accepted`
        describes a 202, which the view gives by returning `Accepted`, and `unchanged` is a 304.
        The body of a move's route is any of `moves`.
        """
        method, path = route.split()
        versioned = path.startswith("/v1/")
        parameters = ([header] if header else []) + conventions.headers(method, access)

        def register(view: Callable[..., Any]) -> None:
            def respond(*args: Any, **parts: Any) -> Response:
                if versioned and not query:
                    bodies.refuse_query(request.environ, takes_body=bool(body))
                if versioned and not body:
                    bodies.refuse_body(request.environ)
                result = view(*args, **parts)
                if isinstance(result, Response):
                    return result
                result, sent = (
                    (result.reply, HTTPStatus.ACCEPTED) if isinstance(result, Accepted) else (result, status)
                )
                json = result.json if isinstance(result, Spliced) else _encode(result)
                return Response(json, sent, content_type="application/json")

            handler: Callable[..., Response] = respond
            asked: dict[str, Any] = {"parameters": parameters} if parameters else {}
            if query:
                schema = self._schemas.request(query)()
                handler = self.arguments(schema, location="query")(handler)
                asked["parameters"] = [{"in": "query", "schema": schema}, *parameters]
            if shapes := [body] if body else moves:
                schema = self._schemas.request(shapes[0], others=tuple(shapes[1:]))()
                handler = self.arguments(schema)(handler) if body else handler
                required = any(field.required for field in schema.fields.values())
                asked["requestBody"] = {"required": required, **_json(schema, examples.request(operation_id))}
            self.add_url_rule(path, operation_id, handler, methods=[method])

            problem = self._schemas.reply(problems.Problem)
            responses = conventions.refusals(method, path, access, refusals, problem)
            responses[status] = success or {"description": HTTPStatus(status).phrase}
            if reply:
                responses[status] = self._response(prose(reply)[0], reply, operation_id)
            if reply and accepted:
                responses[202] = self._response(accepted, reply, f"{operation_id} 202")
            if unchanged:
                responses[304] = unchanged
            summary, description = prose(about or view)
            document = asked | {
                "responses": dict(sorted(responses.items())),
                "tags": [self.name],
                "operationId": operation_id,
                "summary": summary,
                "description": description,
                **conventions.SECURITY[access],
            }
            self.operations[operation_id] = Operation(method, path, document)

        return register

    def _response(self, description: str, reply: Struct, example_name: str) -> dict[str, Any]:
        return {"description": description, **_json(self._schemas.reply(reply), examples.reply(example_name))}


def _json(schema: object, example: object) -> dict[str, Any]:
    media = {"schema": schema} if example is None else {"schema": schema, "example": example}
    return {"content": {"application/json": media}}
