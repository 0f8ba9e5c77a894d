"""A table's finished rounds."""

from typing import Annotated

from croupier.referee import tokens
from croupier.referee.tokens import Viewpoint
from croupier.store.old_rounds import OldRounds
from croupier.store.records import ROUNDS_KEPT, Snapshot
from croupier.store.store import Store
from croupier_engine.refusal import Refusal
from croupier_engine.shapes import Shape
from croupier_engine.table.state.model import PastRound
from croupier_engine.table.views import history
from croupier_engine.table.views.history import PastRoundView


class RoundList(Shape, frozen=True):
    """Some of a table's finished rounds."""

    rounds: Annotated[list[PastRoundView], "Newest first."]
    next_cursor: Annotated[str | None, "What to send as `cursor` for older ones, if there are any."] = None


class PastRounds:
    def __init__(self, store: Store) -> None:
        self._store = store

    def page(self, table_id: str, viewpoint: Viewpoint, newest: int | None, limit: int) -> RoundList:
        snapshot = self._store.get(table_id)
        caller = tokens.caller_for(snapshot, viewpoint)
        newest = snapshot.table.rounds if newest is None else newest
        # The round after the newest says whether a rematch came between them.
        found = history.seen_by(self._from(snapshot, newest + 1, limit + 2), snapshot.table, caller)
        found = [it for it in found if it.round <= newest]
        return RoundList(found[:limit], str(found[limit].round) if len(found) > limit else None)

    def hand_history(self, table_id: str, viewpoint: Viewpoint, number: int) -> str:
        snapshot = self._store.get(table_id)
        tokens.caller_for(snapshot, viewpoint)  # refuses a wrong token, rather than ignoring it
        table = snapshot.table
        if table.playing and number == table.rounds:
            raise Refusal("not_exportable", f"Round {number} is still being played.")
        found = self._from(snapshot, number, 1) if 1 <= number <= table.rounds else []
        if not found or found[0].number != number:
            detail = f"The table has had {table.rounds} rounds, and keeps the latest {ROUNDS_KEPT:,}."
            raise Refusal("round_not_found", detail)
        return history.hand_history(found[0])

    def _from(self, snapshot: Snapshot, newest: int, most: int) -> list[PastRound]:
        if snapshot.stored_format > 1:
            return self._store.past_rounds(snapshot.table.id, newest, most)
        finished = OldRounds(self._store, snapshot.table).finished
        return [past for past in reversed(finished) if past.number <= newest][:most]
