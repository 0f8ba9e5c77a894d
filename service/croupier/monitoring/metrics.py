"""Prometheus metrics. Workers write them to shared files, so any worker can report them all.

Each kind of metric has a file. Importing this module creates them all, so that `Scratch` can hold them open.
"""

from collections.abc import Iterator
from functools import cache, partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import CounterMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from croupier.monitoring.log_output import dropped_lines

_REQUESTS = Counter("croupier_requests", "Requests answered.", ["operation", "status"])
_APP_REQUESTS = Counter("croupier_app_requests", "Those with an app's key.", ["app", "operation", "status"])
_SECONDS = Histogram(
    "croupier_request_seconds",
    "Time until a reply began. A long poll's includes its wait.",
    ["operation"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 30),
)
_SECONDS.labels("metrics")
READERS = Gauge("croupier_streams", "Open streams, sockets and long polls.", multiprocess_mode="livesum")
CLASHES = Counter("croupier_commit_clashes", "Commits that lost a race and were decided again.")
TICKS = Counter("croupier_clock_commits", "Changes made by the clock: bots, automatic deals and timeouts.")
WEBHOOKS = Counter("croupier_webhooks", "Attempts to deliver a webhook.", ["app", "outcome"])

_shared_gauge = partial(Gauge, multiprocess_mode="mostrecent")  # of what every worker sees alike
WEBHOOK_BACKLOG = _shared_gauge(
    "croupier_webhook_backlog_seconds", "The age of the oldest change that is still to be delivered.", ["app"]
)
EVICTED_KEYS = _shared_gauge(
    "croupier_redis_evicted_keys", "Keys that Redis's primaries have evicted since they started."
)
PRIMARIES_ALONE = _shared_gauge("croupier_redis_primaries_alone", "Redis's primaries that have no replica.")


class _DroppedLines(Collector):
    """This count is kept in shared memory and not in a worker's file, because the parent process logs too."""

    def collect(self) -> Iterator[CounterMetricFamily]:
        yield CounterMetricFamily(
            "croupier_log_lines_dropped", "Log lines that could not be written.", dropped_lines()
        )


@cache
def _series(operation: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(operation, status), _SECONDS.labels(operation)


@cache
def _app_series(app: str, operation: str, status: int) -> Counter:
    return _APP_REQUESTS.labels(app, operation, status)


def count_request(operation: str, status: int, seconds: float, app: str | None) -> None:
    requests, durations = _series(operation, status)
    requests.inc()
    durations.observe(seconds)
    if app:
        _app_series(app, operation, status).inc()


def report() -> bytes:
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(_DroppedLines())
    return generate_latest(registry)
