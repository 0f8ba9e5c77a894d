"""What an app is told of one of its tables, by its feed or by a webhook."""

from typing import Annotated

from croupier.errors import is_gone_or_corrupt
from croupier.monitoring.logs import log, short_id
from croupier.referee.replies import Update, update
from croupier.store.store import Store
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Shape
from croupier_engine.table.state.callers import HOST


class Change(Shape, frozen=True):
    """News of one table: either some of its events, or that it was deleted."""

    table_id: Annotated[str, "Which table."]
    update: Annotated[Update | None, "The events, and the table as its host would see it now."] = None
    deleted: Annotated[bool | None, "True if the table was deleted."] = None
    reset: Annotated[bool | None, "In the webhook of a deletion: true if events before it were missed."] = (
        None
    )


def change_of(store: Store, table_id: str, after: int, last: int, reset: bool = False) -> Change | None:
    """The events after `after`, up to `last`. None if the table has expired, or can never be read."""
    try:
        page = store.read_for_app(table_id, after, last - after)
    except Refusal as refusal:
        if is_gone_or_corrupt(refusal):
            return None
        raise
    page = page.up_to(last).with_connected(None)  # which changes with no event, so it would soon be wrong
    try:
        return Change(table_id, update(page, HOST, reset=reset or page.first_seq != after + 1))
    except Exception as error:  # a game's bug would recur, and block the feed for all the app's tables
        fields = {"table": short_id(table_id)}
        log.error("A table cannot be shown to its app: %s", type(error).__name__, extra={"fields": fields})
        return None
