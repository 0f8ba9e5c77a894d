from dataclasses import dataclass, field

from croupier_engine.events import Detail, Event


@dataclass(slots=True)
class Log:
    """The events of one change, and its time in milliseconds."""

    now: int
    events: list[Event] = field(default_factory=list)

    def say(self, detail: Detail, text: str) -> None:
        self.events.append(Event(detail, text))
