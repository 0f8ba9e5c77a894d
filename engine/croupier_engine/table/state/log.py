from dataclasses import dataclass, field
from typing import NamedTuple

from croupier_engine.events import Detail, Event, Level
from croupier_engine.table.state.model import PastRound, Round, Table

GRACE_MS = 15_000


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
    resumed_at: int = 0  # when moves could last get through again, after a start or an outage
    events: list[Event] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    seated: int | None = None  # the seat that the request has given to someone
    claimed: int | None = None  # the claim that it has made instead, by its number
    handovers: list[Handover] = field(default_factory=list)

    def last_seq(self, table: Table) -> int:
        """That of the latest event. A table's `version` catches up only when the change is over."""
        return table.version + len(self.events)

    def with_grace(self, deadline: int, since: int = 0) -> int:
        """A wait that began at `since`, and met an outage, gets 15 seconds after it, or its whole length."""
        if since >= self.resumed_at:
            return deadline
        return max(deadline, self.resumed_at + min(GRACE_MS, deadline - since))

    def say(self, detail: Detail, text: str, level: Level = "normal") -> None:
        self.events.append(Event(detail, text, level))
