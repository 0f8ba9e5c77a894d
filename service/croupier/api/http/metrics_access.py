"""Who may read /metrics: a private address that asks through no proxy, or anyone with one of the operator's
keys."""

from collections.abc import Collection
from ipaddress import ip_network

from flask import Request

from croupier.api.http.addresses import read_address
from croupier.api.http.credentials import bearer_in
from croupier.referee import tokens
from croupier_engine.refusal import Refusal

# Python's `is_private` has more than these, and lacks 100.64.0.0/10, from which some clusters number pods.
_PRIVATE = [
    ip_network(network)
    for network in (
        *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16"),
        *("::1", "fc00::/7", "fe80::/10"),
    )
]
# Parts of the names of the headers that proxies add, such as X-Forwarded-For and CF-Connecting-IP.
_FORWARDING = ("forwarded", "real-ip", "client-ip", "connecting-ip", "external-address")
# A browser sends Origin when a page from elsewhere asks it to, and that page may be anybody's.
_ON_BEHALF = ("via", "origin")


def require_access(request: Request, keys: Collection[str]) -> None:
    given = bearer_in(request.headers.get("Authorization", ""))
    has_key = given is not None and tokens.is_among(given, keys)
    if not (has_key or _is_direct_and_private(request)):
        raise Refusal(
            "forbidden",
            "Ask for /metrics from a private address and through no proxy, or send one of"
            " CROUPIER_METRICS_KEYS as `Authorization: Bearer KEY`.",
        )


def _is_direct_and_private(request: Request) -> bool:
    address = read_address(request.remote_addr or "")
    names = [name.lower() for name, _ in request.headers]
    is_passed_on = any(name in _ON_BEHALF or any(part in name for part in _FORWARDING) for name in names)
    return address is not None and not is_passed_on and any(address in network for network in _PRIVATE)
