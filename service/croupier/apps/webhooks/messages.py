"""What a webhook says, and its id."""

from datetime import datetime
from typing import Annotated, Literal

from croupier.apps.changes import Change, change_of
from croupier.apps.webhooks.outbox import Delivery
from croupier.store.records import check_for
from croupier.store.store import Store
from croupier_engine.shapes import Shape
from croupier_engine.table.views.table_view import as_time


class Webhook(Shape, frozen=True):
    """What the server POSTs to an app's webhook URL. Answer with any 2xx status within 15 seconds."""

    type: Annotated[Literal["table.changed", "table.deleted"], "`table.changed` or `table.deleted`."]
    timestamp: Annotated[datetime, "When the last of its events happened, or the table was deleted."]
    data: Annotated[Change, "The change, as in the feed."]


def message_for(store: Store, table_id: str, delivery: Delivery) -> tuple[str, Webhook] | None:
    """A delivery's `webhook-id` and body, or None if its table has expired or cannot be shown.

    The id ends with the time of the last event, because after a restore other events can have the same
    numbers.
    """
    if delivery.is_deletion:
        at, change = (
            delivery.deleted_at or delivery.since,
            Change(table_id, deleted=True, reset=delivery.reset or None),
        )
        return f"msg_{table_id}_deleted_{check_for(at)}", Webhook("table.deleted", as_time(at), change)
    if delivery.last <= delivery.after:
        return None
    found = change_of(store, table_id, delivery.after, delivery.last, delivery.reset)
    if not (found and found.update):
        return None
    events, span = found.update.events, f"{delivery.after + 1}_{delivery.last}"
    mark = found.update.next_check if events else check_for(delivery.since)
    time = events[-1]["at"] if events else as_time(delivery.since)
    return f"msg_{table_id}_{span}_{mark}", Webhook("table.changed", time, found)
