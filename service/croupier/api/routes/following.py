from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from flask import Response, request
from werkzeug.wsgi import ClosingIterator

from croupier.api.http.credentials import Credentials
from croupier.api.openapi import examples
from croupier.api.openapi.conventions import Access
from croupier.api.openapi.operations import Routes
from croupier.api.openapi.schemas import Schemas
from croupier.api.routes.tables import Look
from croupier.api.socket.messages import After, Check, SocketMessage, WithLayout
from croupier.api.socket.upgrade import Sockets
from croupier.following.follower import PAGE, Follower
from croupier.following.readers import Readers, Viewer
from croupier.following.wire import SocketWire
from croupier.referee.replies import Update
from croupier.referee.splicing import Spliced
from croupier.store.store import Store
from croupier_engine.refusal import Refusal, invalid
from croupier_engine.shapes import Between

# JSON may hold these raw, but many clients split lines at them.
_LINE_BREAKS = {character.encode(): f"\\u{ord(character):04x}".encode() for character in "\x85\u2028\u2029"}


class _Checked(Look, frozen=True, kw_only=True):
    """A base class only so that these come last in the spec: some generated clients take parameters by
    position."""

    check: Check = None
    layout: WithLayout = False

    def viewer(self, credentials: Credentials, table_id: str) -> Viewer:
        return credentials.viewer(table_id, self.viewpoint(credentials))._replace(wants_layout=self.layout)


class Since(_Checked, frozen=True):
    after: After = None


class Poll(Since, frozen=True):
    wait: Annotated[
        float, "The seconds to wait for an event if there is none yet. Default: 0.", Between(0, 30)
    ] = 0
    limit: Annotated[int, f"The most events to send. Default: {PAGE}.", Between(1, 1000)] = PAGE


_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "required": False,
    "description": "The `id` of the last message received, to resume with no gap. It overrides `after`.",
    "schema": {"type": "string", "pattern": "^[0-9]{1,15}$"},
}
_MESSAGES = {
    "description": "Server-Sent Events.",
    "content": {
        "text/event-stream": {
            "schema": {"description": "Each `data` is an `Update` in JSON, and each `id` its `next_after`."},
            "example": examples.reply("streamEvents"),
        }
    },
}


def routes(
    schemas: Schemas, store: Store, readers: Readers, credentials: Credentials, sockets: Sockets
) -> Routes:
    api = Routes("Events", "A table's log, which is the same for every reader.", schemas)
    refusals = ["seat_not_found", "too_many_streams"]

    @api.operation(
        "GET /v1/tables/<table_id>/events",
        "listEvents",
        access=Access.ANY_TOKEN_OR_NONE,
        query=Poll,
        reply=Update,
        refusals=refusals,
    )
    def events(query: Poll, table_id: str) -> Spliced:
        """Read the log, or wait for it to grow

        Go on from `next_after` and `next_check`, at once if `has_more`. With `wait` this is a long poll,
        which returns at the next change. If that is in who is `connected`, it has no events. The latest
        10,000 events are kept.
        """
        viewer = query.viewer(credentials, table_id)
        follower = Follower(
            store, readers, viewer, query.after, query.check, query.limit, stays=query.wait > 0
        )
        return follower.poll(query.wait)

    @api.operation(
        "GET /v1/tables/<table_id>/stream",
        "streamEvents",
        access=Access.ANY_TOKEN_OR_NONE,
        query=Since,
        refusals=refusals,
        header=_LAST_EVENT_ID,
        success=_MESSAGES,
    )
    def stream(query: Since, table_id: str) -> Response:
        """Follow a table live

        One update comes at once, then one for each change, and a heartbeat comment every 15 seconds. An
        update has no events if all that changed is who is `connected`. The stream ends when the token
        dies or the table goes. Browsers' `EventSource` cannot send a token, so players read this with
        `fetch`. It also gives up after a 429 or 503, and must then be opened again.
        """
        viewer = query.viewer(credentials, table_id)
        follower, wire = Follower(store, readers, viewer, *_resume_from(query)), viewer.wire
        follower.listen(
            (lambda update: wire.push_chunk(_frame(update))) if isinstance(wire, SocketWire) else None
        )
        headers = {"Content-Type": "text/event-stream; charset=utf-8", "X-Accel-Buffering": "no"}
        return Response(
            ClosingIterator(_frames(follower), follower.close), headers=headers, direct_passthrough=True
        )

    @api.operation(
        "GET /v1/tables/<table_id>/socket",
        "openSocket",
        access=Access.ANYONE,
        reply=SocketMessage,
        status=101,
        refusals=["upgrade_required"],
    )
    def open_socket(table_id: str) -> Response:
        """Follow a table and play over a WebSocket

        Send a `SocketOpening` first, within 5 seconds, and then any number of `SocketMove`s. The server
        sends `SocketMessage`s. The upgrade takes no query and no `Authorization`: the token goes in the
        first message. Whatever would refuse or end a stream is sent as a `problem`, and closes the socket.
        """
        return sockets.upgrade(table_id)

    return api


def _resume_from(query: Since) -> tuple[int | None, str | None]:
    last = request.headers.get("Last-Event-ID", "").strip()
    if last and not (last.isdecimal() and len(last) <= 15):
        raise invalid(
            "Last-Event-ID", "Send as Last-Event-ID the `id` of the last message that you received."
        )
    after = int(last) if last else query.after
    # A browser reconnects with a new header and its first URL, whose `check` is of an earlier event.
    return after, query.check if query.after in (None, after) else None


def _frames(follower: Follower) -> Iterator[bytes]:
    yield _frame(follower.opening())
    with suppress(Refusal):  # its token has died, or its table has gone
        yield b""  # a server holds on to the last part that it was given, and an idle stream should hold none
        for update in follower.updates():
            yield _frame(update)
            del update
            yield b""


def _frame(update: Spliced | None) -> bytes:
    if update is None:
        return b": heartbeat\n\n"
    data = update.json
    if not data.isascii():
        for raw, escaped in _LINE_BREAKS.items():
            data = data.replace(raw, escaped)
    return b"id: %d\ndata: %b\n\n" % (update.next_after, data)
