"""Prometheus metrics. Workers write them to shared files, so any worker can report them all."""

from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_REQUESTS = Counter("croupier_requests", "Requests answered.", ["operation", "status"])
_SECONDS = Histogram(
    "croupier_request_seconds",
    "Time until a reply began. A long poll's includes its wait.",
    ["operation"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5, 30),
)
READERS = Gauge("croupier_streams", "Open streams and long polls.", multiprocess_mode="livesum")
CLASHES = Counter("croupier_commit_clashes", "Commits that lost a race and were decided again.")
TICKS = Counter("croupier_clock_commits", "Changes made by the clock: bots, automatic deals and timeouts.")


@cache
def _series(operation: str, status: int) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(operation, status), _SECONDS.labels(operation)


def count_request(operation: str, status: int, seconds: float) -> None:
    requests, durations = _series(operation, status)
    requests.inc()
    durations.observe(seconds)


def report() -> bytes:
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
