"""Before format 3, `reveal_seed` could be turned on in any game at any time. Only the log tells if it was."""

from msgspec import UNSET
from msgspec.structs import replace

from croupier.store.records import EVENTS_KEPT
from croupier.store.store import Store
from croupier_engine.table.state.model import Table, game_of


def without_late_reveal(store: Store, table: Table) -> Table:
    """Turns `reveal_seed` off at a game that hides its seed, unless the log shows that it never changed."""
    is_on, current, hides = table.settings.reveal_seed is True, table.playing, not game_of(table).reveals_seed
    if not (is_on or (hides and current and current.reveal_seed)):
        return table
    if not _may_have_changed(store, table):
        return replace(table, reveals_since_creation=True)
    if hides and current:
        table = replace(table, round=replace(current, reveal_seed=False, takeback=None))
    return replace(table, settings=replace(table.settings, reveal_seed=UNSET)) if hides and is_on else table


def _may_have_changed(store: Store, table: Table) -> bool:
    page = store.read(table.id, 0, EVENTS_KEPT)
    changes = (event["settings_changed"] for event in page.events if event["type"] == "settings_changed")
    return page.first_seq > 1 or any("reveal_seed" in change["changed"] for change in changes)
