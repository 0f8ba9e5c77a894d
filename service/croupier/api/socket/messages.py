"""What goes over a table's WebSocket, each message one JSON object."""

from typing import Annotated, Any, Literal

from croupier.api.http.problems import Problem
from croupier.referee.replies import Update
from croupier_engine.language.names import ExternalId
from croupier_engine.language.typed import SeatNumber
from croupier_engine.moves import Move
from croupier_engine.shapes import Between, Like, Shape

LONGEST_ID = 255
After = Annotated[
    int | None,
    "Send the events after this `seq`: 0 for all, or the last `next_after`. Without it, none are sent.",
    Between(0, 2**53 - 1),
]
Check = Annotated[
    str | None,
    "The `next_check` that came with that `after`. With it, a log that has been rewritten gives a `reset`,"
    " and a long poll returns at once if who is `connected` has changed since.",
    Between(0, 32),
]
WithLayout = Annotated[bool, "Whether each update should have the table's `layout`. Default: false."]


class SocketOpening(Shape, frozen=True):
    """A client's first message on a socket. With no `token`, it is a spectator's."""

    token: Annotated[str | None, "The host's token, a seat's, or an app's key.", Between(0, 1000)] = None
    after: After = None
    seat: Annotated[
        SeatNumber | None, "For the host: the hosted seat to see as, and to move for by default."
    ] = None
    external_id: Annotated[ExternalId | None, "In place of `seat`: the seat that has this id."] = None
    check: Check = None
    layout: WithLayout = False


class MoveBody(Move, frozen=True):
    """The body that the action takes over HTTP: these fields, and one for each of its `inputs`."""


class SocketMove(Shape, frozen=True):
    """A move on a socket. A client may also send `{"type": "ping"}`, which is answered with a heartbeat."""

    id: Annotated[str, "Any text, which comes back in the `reply` or `problem`.", Between(0, LONGEST_ID)]
    action: Annotated[str, "Any game's move, or `start`, `abandon`, `undo` or `say`.", Between(1, 100)]
    key: Annotated[str | None, "An idempotency key, which is the same as HTTP's `Idempotency-Key`."] = None
    body: Annotated[dict[str, Any] | None, "The move's fields.", Like(lambda: MoveBody)] = None


class SocketMessage(Shape, frozen=True):
    """What the server sends on a socket. Skip types that you do not know."""

    type: Annotated[
        Literal["update", "reply", "problem", "heartbeat"],
        "An `update` as on the stream, a move's `reply`, a `problem`, or a `heartbeat` on a quiet socket.",
    ]
    id: Annotated[str | None, "With a move's `reply` or `problem`: that move's `id`."] = None
    update: Annotated[Update | None, "With `update`: the news."] = None
    version: Annotated[int | None, "With `reply`: a version that has the move, and that has been sent."] = (
        None
    )
    problem: Annotated[Problem | None, "With `problem`: the refusal."] = None
