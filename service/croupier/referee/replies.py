"""The bodies of successful replies."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any

import msgspec

from croupier.store.records import Page, SentEvent
from croupier_engine.declarations import prose
from croupier_engine.events import Detail, Level, event_type
from croupier_engine.layout.shapes import Layout
from croupier_engine.shapes import Known, Like, OrElse, Shape
from croupier_engine.table.state.callers import Caller
from croupier_engine.table.state.events import event_types
from croupier_engine.table.views.table_view import TableView


@cache
def _event_shape() -> type[msgspec.Struct]:
    details: dict[str, list[type[Detail]]] = {}
    for detail in event_types():
        details.setdefault(event_type(detail), []).append(detail)
    fields: list[Any] = [
        ("seq", Annotated[int, "Its place in the table's log: 1, 2, 3 and so on, without gaps."]),
        ("type", Annotated[str, "Which property below has its details.", Known(lambda: list(details))]),
        ("at", Annotated[datetime, "When it happened."]),
        (
            "text",
            Annotated[str, "A line for a chat. Plain text with names in it: escape it, never parse it."],
        ),
        (
            "level",
            Annotated[
                Level | None,
                "How much it matters: `key` tells who drinks or wins and why, `normal` is the rest of the"
                " story, and a chat can skip what is `minor`. It is always sent.",
            ],
            None,
        ),
        *(
            (
                name,
                Annotated[
                    first | None, " ".join(prose(it)[0] for it in (first, *others)), OrElse(tuple(others))
                ],
                None,
            )
            for name, (first, *others) in details.items()
        ),
    ]
    about = "Something that happened. It is the same for every reader. Skip types that you do not know."
    return msgspec.defstruct("Event", fields, namespace={"__doc__": about})


class Update(Shape, frozen=True):
    """Some events, and the table as it is now."""

    events: Annotated[list[Annotated[SentEvent, Like(_event_shape)]], "What happened, oldest first."]
    table: Annotated[TableView, "The table now, even if later events are still to be read."]
    next_after: Annotated[int, "What to send as `after` to go on from here."]
    next_check: Annotated[str, "What to send as `check` with that `after`."]
    has_more: Annotated[bool, "Whether there are later events to read at once."]
    reset: Annotated[
        bool, "Whether events were missed, or some that you had are lost. If so, redraw from `table`."
    ]
    layout: Annotated[Layout | None, "What lies on that table, for a reader that asked for it."] = None


class SeatToken(Shape, frozen=True):
    """A seat's credential."""

    seat: Annotated[int, "Which seat."]
    token: Annotated[str, "To send as `Authorization: Bearer`. It shows that seat's cards."]


class CreatedTable(Shape, frozen=True):
    """A new table. Keep the tokens: only a retry of this request gives them again."""

    table: Annotated[TableView, "The table as its host sees it."]
    host_token: Annotated[str, "The host's token, to send as `Authorization: Bearer`."]
    seat_tokens: Annotated[list[SeatToken], "A token for each seat that is not a bot."]


class Seated(Shape, frozen=True):
    """A seat, with its new token."""

    table: Annotated[TableView, "The table as the caller sees it."]
    seat: Annotated[int, "The seat's number."]
    token: Annotated[str | None, "The seat's token, to send as `Authorization: Bearer`. A bot has none."] = (
        None
    )
    mark: Annotated[
        str | None,
        "With a claim: what to show the claimant. The token opens nothing until the claim takes effect.",
    ] = None


def update(page: Page, caller: Caller, reset: bool = False) -> Update:
    table = page.snapshot.views.seen_by(caller)
    return Update(
        page.events,
        table,
        page.last_seq,
        page.next_check,
        has_more=page.last_seq < table.version,
        reset=reset,
    )
