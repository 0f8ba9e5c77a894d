"""Every refusal, as RFC 9457 problem+json."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated

import msgspec
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from croupier.errors import AlreadySeated, RefusedMove
from croupier.monitoring.logs import log
from croupier.monitoring.served import SERVED, Served
from croupier_engine.language.refusals import has_usual_text, with_text
from croupier_engine.language.translator import Translator
from croupier_engine.moves import Action
from croupier_engine.refusal import Refusal, TryLater
from croupier_engine.shapes import Known, Shape

MEDIA_TYPE = "application/problem+json"

CODES = {
    "malformed_json": (400, "the body is not JSON in UTF-8"),
    "unauthorized": (401, "the token or API key is missing, wrong or dead"),
    "forbidden": (403, "this token may not do that, or not for that seat"),
    "banned": (403, "that `external_id` was banned from the table"),
    "not_found": (404, "there is no such route"),
    "game_not_found": (404, "there is no such game"),
    "table_not_found": (404, "the table never existed, has expired or was deleted"),
    "seat_not_found": (404, "nobody is in that seat"),
    "code_not_found": (404, "no table has that join code"),
    "round_not_found": (404, "the table has had no such round, or no longer keeps it"),
    "method_not_allowed": (405, "the route does not take that method"),
    "request_timeout": (408, "the request did not arrive whole in time"),
    "stale_version": (409, "the table has moved on from `if_version`"),
    "stale_turn": (409, "the offer that `if_turn` names has gone"),
    "action_not_available": (409, "nobody can do that now"),
    "not_your_turn": (409, "it is another seat's move"),
    "not_enough_players": (409, "too few seats are ready to play this game"),
    "table_full": (409, "the table has its `max_seats`"),
    "table_locked": (409, "the join code admits nobody"),
    "already_seated": (409, "that `external_id` is at the table"),
    "name_taken": (409, "someone at this table among friends has that name"),
    "not_exportable": (409, "that round cannot be written in that format"),
    "table_corrupt": (409, "the table's stored data is damaged, and it can only be deleted"),
    "too_large": (413, "the body is over 16 KiB, or 56 KiB for `say`"),
    "invalid_request": (422, "a field, parameter or header is missing, unknown or out of range"),
    "illegal_move": (422, "the rules refuse that choice, amount or target"),
    "not_a_move": (422, "that text is no move, and may be ignored as chatter"),
    "ambiguous_move": (422, "that text could mean several moves"),
    "idempotency_key_reused": (422, "that key was used for a different request"),
    "upgrade_required": (426, "the route is a WebSocket"),
    "rate_limited": (429, "too many such requests came in a minute"),
    "too_many_streams": (429, "too many streams and long polls are open"),
    "too_many_claims": (429, "that seat, or the table, has been claimed too often of late"),
    "head_too_large": (431, "the request line and headers are too long"),
    "internal_error": (500, "the server has a bug"),
    "store_unavailable": (
        503,
        "Redis is down or full; a change may have happened, so retry with the same key",
    ),
}


class FieldError(Shape, frozen=True):
    """What is wrong with one field."""

    field: Annotated[str, "Its path, such as `players[1].name`, or the name of a parameter or header."]
    detail: Annotated[str, "What to send instead."]


class Problem(Shape, frozen=True):
    """A refusal, as in RFC 9457. Unless its status is 503, nothing has changed."""

    type: Annotated[str, "Always `about:blank`. Tell problems apart by `code`."]
    title: Annotated[str, "The HTTP status in words."]
    status: Annotated[int, "The HTTP status."]
    code: Annotated[
        str, "A stable name to branch on.", Known(lambda: {code: text for code, (_, text) in CODES.items()})
    ]
    detail: Annotated[str, "What went wrong and what to do, for a developer to read. Plain text."]
    text: Annotated[
        str | None, "If a player could have caused it: one plain sentence for them, in the table's language."
    ] = None
    errors: Annotated[list[FieldError] | None, "With a 422: each field at fault."] = None
    actions: Annotated[list[Action] | None, "With a refused move: what the caller may send instead."] = None
    table_id: Annotated[str | None, "With a quick match's `already_seated`: where that person sits."] = None


def problem(refusal: Refusal, language: Callable[[], str] = lambda: "en") -> Problem:
    """The body for a refusal. `language` may cost a read, so it is called only if a text is still needed."""
    if refusal.text is None and has_usual_text(refusal):
        with Translator(language()):
            with_text(refusal)
    status = HTTPStatus(CODES[refusal.code][0])
    errors = refusal.errors if status == HTTPStatus.UNPROCESSABLE_ENTITY else {}
    return Problem(
        *("about:blank", status.phrase, status, refusal.code, refusal.detail, refusal.text),
        errors=[FieldError(field, detail) for field, detail in errors.items()] or None,
        actions=refusal.actions() if isinstance(refusal, RefusedMove) else None,
        table_id=refusal.table_id if isinstance(refusal, AlreadySeated) else None,
    )


def as_refusal(error: Exception, request_id: str) -> Refusal:
    """Any error that is not a refusal is a bug. It is logged, and becomes an `internal_error`."""
    if isinstance(error, Refusal):
        return error
    log.error("A request failed", exc_info=error, extra={"fields": {"request_id": request_id}})
    return Refusal("internal_error", f"The server failed. Its log has the cause under {request_id}.")


def response(refusal: Refusal, served: Served, language: Callable[[], str] = lambda: "en") -> Response:
    try:
        body = problem(refusal, language)
    except Exception as error:  # a refused move's `actions` come from its game's code
        return response(as_refusal(error, served.request_id), served)
    reply = Response(msgspec.json.encode(body), body.status, content_type=MEDIA_TYPE)
    served.code = refusal.code
    if body.status == HTTPStatus.UPGRADE_REQUIRED:
        reply.headers.update({"Upgrade": "websocket", "Sec-WebSocket-Version": "13"})
    if isinstance(refusal, TryLater):
        reply.headers["Retry-After"] = str(refusal.seconds)
    if body.status == HTTPStatus.UNAUTHORIZED:
        reply.headers["WWW-Authenticate"] = "Bearer"
    return reply


def _refuse_route(error: HTTPException) -> Response | HTTPException:
    served = request.environ[SERVED]
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        reply = response(Refusal("method_not_allowed", f"This route takes {allowed}."), served)
        reply.headers["Allow"] = allowed
        return reply
    if error.code == HTTPStatus.NOT_FOUND:
        return response(Refusal("not_found", "There is no such route. They are all listed at /docs."), served)
    return response(Refusal("invalid_request", error.description or error.name), served)


def handle_errors(app: Flask, language_of: Callable[[Refusal], str]) -> None:
    def refuse(error: Exception) -> Response:
        served = request.environ[SERVED]
        refusal = as_refusal(error, served.request_id)
        return response(refusal, served, lambda: language_of(refusal))

    app.register_error_handler(HTTPException, _refuse_route)
    app.register_error_handler(Exception, refuse)
