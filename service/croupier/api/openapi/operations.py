"""Declares a route once, for both flask-smorest's validation and the spec."""

from collections.abc import Callable, Iterable
from functools import update_wrapper
from http import HTTPStatus
from typing import Any, NamedTuple

import flask_smorest
import msgspec
from flask import Response, request
from msgspec import NODEFAULT

from croupier.api.http import problems
from croupier.api.http.bodies import Parser
from croupier.api.openapi import conventions, examples
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.schemas import Schemas
from croupier.referee.splicing import Spliced
from croupier_engine.declarations import Struct, fields_of, prose

_encode = msgspec.json.Encoder().encode


class Accepted(NamedTuple):
    reply: msgspec.Struct


class Routes(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()

    def __init__(self, name: str, description: str, schemas: Schemas) -> None:
        super().__init__(name, __name__, description=description)
        self._schemas = schemas
        self.operation_ids: set[str] = set()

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
        accepted: str | None = None,
    ) -> Callable[[Callable[..., Any]], None]:
        """The view takes its parsed body or query, then its path's parts, and returns a struct.

        Its docstring, or that of `about`, is the operation's summary and description. `accepted`
        describes a 202, which the view gives by returning `Accepted`.
        """
        self.operation_ids.add(operation_id)
        method, path = route.split()
        versioned = path.startswith("/v1/")
        headers = ([header] if header else []) + conventions.headers(method, access)

        def register(view: Callable[..., Any]) -> None:
            def respond(*args: Any, **parts: Any) -> Response:
                if versioned:
                    self.ARGUMENTS_PARSER.refuse_unread(request, query=not query, body=not body)
                result = view(*args, **parts)
                if isinstance(result, Response):
                    return result
                result, sent = (
                    (result.reply, HTTPStatus.ACCEPTED) if isinstance(result, Accepted) else (result, status)
                )
                json = result.json if isinstance(result, Spliced) else _encode(result)
                return Response(json, sent, content_type="application/json")

            summary, description = prose(about or view)
            refused = conventions.refusals(
                method, path, access, refusals, self._schemas.reply(problems.Problem)
            )
            others = {status: success} if success else {}
            if accepted and reply:
                media = {
                    "schema": self._schemas.reply(reply),
                    "example": examples.reply(f"{operation_id} 202"),
                }
                others[202] = {"description": accepted, "content": {"application/json": media}}
            docs = {
                "operationId": operation_id,
                "summary": summary,
                "description": description,
                **conventions.SECURITY[access],
                "responses": refused | others,
            }
            document = self.response(
                status,
                reply and self._schemas.reply(reply),
                description=prose(reply)[0] if reply else HTTPStatus(status).phrase,
                example=reply and examples.reply(operation_id),
            )
            handler: Callable[..., Response] = respond
            if body:
                required = any(it.default is NODEFAULT for it in fields_of(body).values())
                schema, example = self._schemas.request(body)(), examples.request(operation_id)
                handler = self.arguments(schema, required=required, example=example)(handler)
            parameters = headers
            if query:
                schema = self._schemas.request(query)()
                handler = self.arguments(schema, location="query")(handler)
                parameters = [{"in": "query", "schema": schema}, *headers]  # `doc` replaces the whole list
            if parameters or not body:
                docs["parameters"] = parameters
            # These two only document here, so their notes are copied and their wrappers are never called.
            handler = update_wrapper(handler, self.doc(**docs)(document(handler)))
            parts = conventions.path_parameters(path)
            self.add_url_rule(path, operation_id, handler, methods=[method], parameters=parts)

        return register
