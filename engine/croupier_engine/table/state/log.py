"""The log that collects events and other results while one change is being made."""

from dataclasses import dataclass, field
from typing import NamedTuple

from croupier_engine.events import Detail, Event, Level
from croupier_engine.table.state.model import PastRound, Round, Table


class Finished(NamedTuple):
    past: PastRound
    last_state: Round


class Handover(NamedTuple):
    """Tells the service to move a seat to the token numbered `to`.

    If `displaced` is set, the old token is kept under that number, and may take the seat back.
    """

    seat: int
    to: int
    displaced: int | None = None


@dataclass(slots=True)
class Log:
    """What one change has done so far, and its time in milliseconds."""

    now: int
    resumed_at: int = 0  # when the service last became available, after a start or an outage
    grace_ms: int = 0  # how long players get after that
    events: list[Event] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    seated: int | None = None  # the seat that the request has given to someone
    claimed: int | None = None  # the number of the claim that the request has made, if any
    handovers: list[Handover] = field(default_factory=list)

    def last_seq(self, table: Table) -> int:
        """The `seq` of the latest event. The table's `version` is updated only when the change is over."""
        return table.version + len(self.events)

    def with_grace(self, deadline: int, since: int = 0) -> int:
        """Extends a deadline whose wait, begun at `since`, was interrupted by an outage.

        Players get `grace_ms` after the outage, or the wait's whole length if that is shorter.
        """
        if since >= self.resumed_at:
            return deadline
        return max(deadline, self.resumed_at + min(self.grace_ms, deadline - since))

    def say(self, detail: Detail, text: str, level: Level = "normal") -> None:
        self.events.append(Event(detail, text, level))
