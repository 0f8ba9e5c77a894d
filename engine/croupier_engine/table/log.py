from dataclasses import dataclass, field
from typing import NamedTuple

from croupier_engine.events import Detail, Event, Level
from croupier_engine.table.model import PastRound, Round, Table


class Finished(NamedTuple):
    past: PastRound
    last_state: Round


class Handover(NamedTuple):
    """Which token a seat passes to, and what its present one becomes. Each is a claim's number."""

    seat: int
    to: int
    displaced: int | None = None


@dataclass(slots=True)
class Log:
    """What one change has done so far, and its time in milliseconds."""

    now: int
    events: list[Event] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    seated: int | None = None  # the seat that the request has given to someone
    claimed: int | None = None  # the claim that it has made instead, by its number
    handovers: list[Handover] = field(default_factory=list)

    def last_seq(self, table: Table) -> int:
        """That of the latest event. A table's `version` catches up only when the change is over."""
        return table.version + len(self.events)

    def say(self, detail: Detail, text: str, level: Level = "normal") -> None:
        self.events.append(Event(detail, text, level))
