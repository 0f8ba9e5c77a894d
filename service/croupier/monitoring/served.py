"""What the log and the metrics are told of each request, and of each move on a socket."""

import logging
import time
from collections.abc import Sequence

from msgspec import Struct, field

from croupier.greenlets import Batch
from croupier.monitoring import logs, metrics

SERVED = "croupier.served"  # where a request's `Served` is, in the WSGI environment


class Served(Struct):
    """It is made as the request begins, and whoever learns more fills it in."""

    request_id: str
    method: str
    operation: str = "unknown"
    table_id: str | None = None
    code: str | None = None  # of its refusal
    app: str | None = None
    began: float = field(default_factory=time.perf_counter)
    status: int = 0
    seconds: float = 0

    def record(self, status: int) -> None:
        self.status, self.seconds = status, time.perf_counter() - self.began
        _ANSWERED.add(self)


def _record(answered: Sequence[Served]) -> None:
    if logs.log.isEnabledFor(logging.INFO):
        logs.write("info", "request", list(map(_line, answered)))
    for it in answered:
        metrics.count_request(it.operation, it.status, it.seconds, it.app)


def _line(it: Served) -> dict[str, object]:
    """It has no path: a whole table id lets anyone watch, and a mistaken URL could hold a token."""
    line: dict[str, object] = {"request_id": it.request_id, "method": it.method, "operation": it.operation}
    if it.table_id:
        line["table"] = logs.short_id(it.table_id)
    if it.code:
        line["code"] = it.code
    if it.app:
        line["app"] = it.app
    return line | {"status": it.status, "ms": round(1000 * it.seconds, 2)}


_ANSWERED = Batch(_record)
