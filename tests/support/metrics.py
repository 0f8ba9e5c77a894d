"""Reads a server's /metrics, which touches no table. Anything with a `url` will do as the server."""

from prometheus_client.parser import text_string_to_metric_families

from tests.support.servers import probe


def families(server):
    status, report = probe(f"{server.url}/metrics")
    assert status == 200, report
    return list(text_string_to_metric_families(report))


def samples(server, name):
    return [sample for family in families(server) for sample in family.samples if sample.name == name]


def metric(server, name, **labels):
    """The value that has just these labels, or None if it is not reported."""
    return next((sample.value for sample in samples(server, name) if sample.labels == labels), None)


def total(server, name, **labels):
    return sum(sample.value for sample in samples(server, name) if labels.items() <= sample.labels.items())


def clock_commits(server):
    return total(server, "croupier_clock_commits_total")


def answers(server, status, **labels):
    return total(server, "croupier_requests_total", status=str(status), **labels)
