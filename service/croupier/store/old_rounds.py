"""Format 1 kept no finished rounds. They are worked out from the log, and stored by a table's next commit."""

from collections.abc import Iterable

from croupier.store.records import EVENTS_KEPT, ROUNDS_KEPT, SentEvent, milliseconds
from croupier.store.store import Store
from croupier_engine.table.state.model import PastResult, PastRound, Table


class OldRounds:
    def __init__(self, store: Store, table: Table) -> None:
        self._external_ids = {seat.number: seat.external_id for seat in table.seats}
        self._names = {seat.number: seat.name for seat in table.seats}
        self.finished: list[PastRound] = []
        self.started: SentEvent | None = None  # the event that began the round that is being played
        self._follow(store.read(table.id, 0, EVENTS_KEPT).up_to(table.version).events if table.rounds else ())
        del self.finished[:-ROUNDS_KEPT]

    def _follow(self, events: Iterable[SentEvent]) -> None:
        for event in events:
            match event["type"], event[event["type"]]:
                case "seat_added" | "seat_changed", {"seat": seat, "name": name}:
                    self._names[seat] = name
                case "round_started", _:
                    self.started = event
                case "round_ended", _ if self.started:
                    self.finished.append(self._past(self.started, event))
                    self.started = None

    def _past(self, first: SentEvent, last: SentEvent) -> PastRound:
        ended = last["round_ended"]
        results = tuple(
            PastResult(
                it["seat"], self._names[it["seat"]], it["drinks"], it["chips"], self._external_ids[it["seat"]]
            )
            for it in ended["results"]
        )
        game, times = first["round_started"]["game"], (milliseconds(first["at"]), milliseconds(last["at"]))
        return PastRound(ended["round"], game, *times, ended["reason"], first["seq"], last["seq"], results)
