"""Reads a server's /metrics, which touches no table."""

import httpx
from prometheus_client.parser import text_string_to_metric_families


def families(server):
    response = httpx.get(f"{server.url}/metrics", timeout=30, trust_env=False).raise_for_status()
    return list(text_string_to_metric_families(response.text))


def total(server, name, **labels):
    samples = [sample for family in families(server) for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


def clock_commits(server):
    return total(server, "croupier_clock_commits_total")


def answers(server, status, **labels):
    return total(server, "croupier_requests_total", status=str(status), **labels)
