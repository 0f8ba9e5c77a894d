"""Guards `reveal_seed` in games whose seed would show hidden cards, such as folded hands.

There the setting counts only if it has been on since creation, so that everyone saw it before sitting down.
"""

from msgspec import UNSET
from msgspec.structs import replace

from croupier_engine.language.translator import tr
from croupier_engine.refusal import invalid
from croupier_engine.table.state.model import Table, game_of


def check_reveal_seed(before: Table, after: Table) -> Table:
    """Refuses to turn it on in such a game, and unsets it if the table has just switched to one."""
    if after.settings.reveal_seed is not True:
        return replace(after, reveals_since_creation=False)
    if after.reveals_since_creation or game_of(after).reveals_seed:
        return after
    if before.settings.reveal_seed is not True:
        raise invalid(
            "settings.reveal_seed",
            f"In {after.game} the seed shows hidden cards, so `reveal_seed` is turned on only at creation.",
            tr("That would show hidden cards, so it can be turned on only when a table is opened."),
        )
    return replace(after, settings=replace(after.settings, reveal_seed=UNSET))
