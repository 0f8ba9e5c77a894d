"""The long waits that the docs promise. Only tests change them, so that they need not wait so long."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from croupier.config.variables import PREFIX, between, items, read_variable

VARIABLE = PREFIX + "TEST_TIMERS"
_MOST_SECONDS = 3600


@dataclass(frozen=True)
class Timers:
    """Each is in seconds."""

    heartbeat: int = 15  # between two heartbeats of a stream or a socket, at which it also reads its table
    grace: int = 15  # that players get after an outage, before the clock moves for them
    lost_replica: int = 30  # for which a replica that has gone is still waited for
    clock_claim: int = 5  # for which a deadline is left to the clock that claimed it
    request: int = 20  # from a request's first byte to its last
    stall: int = 25  # for which a client may leave what it was sent unread
    webhook_patience: int = 15  # for a receiver's answer
    webhook_lease: int = 25  # for which a delivery is left to the worker that claimed it


def read_timers(environ: Mapping[str, str]) -> Timers:
    """Reads a variable such as `heartbeat=1,grace=2`."""
    text = environ.get(VARIABLE, "")
    return read_variable(VARIABLE, text, _timers) if text.strip() else Timers()


def _timers(text: str) -> Timers:
    names, read_seconds = [timer.name for timer in fields(Timers)], between(1, _MOST_SECONDS)
    try:
        pairs = (item.partition("=") for item in items(text))
        return Timers(**{name: read_seconds(seconds) for name, _, seconds in pairs})
    except (TypeError, ValueError):
        raise ValueError(
            f"pairs such as heartbeat=1, separated by commas. Each gives from 1 to {_MOST_SECONDS} whole"
            f" seconds to one of {', '.join(names)}"
        ) from None
