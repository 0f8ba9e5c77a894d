"""The address that a client's limits are counted under."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from wsgiref.types import WSGIEnvironment


def client_address(environ: WSGIEnvironment, proxies: tuple[IPv4Network | IPv6Network, ...]) -> str:
    """The nearest address that is not a trusted proxy. An IPv6 client holds a whole /64."""
    forwarded_for = environ.get("HTTP_X_FORWARDED_FOR", "") if proxies else ""
    return _nearest(environ.get("REMOTE_ADDR", ""), forwarded_for, proxies)


@lru_cache(maxsize=1024)
def _nearest(peer: str, forwarded_for: str, proxies: tuple[IPv4Network | IPv6Network, ...]) -> str:
    address = read_address(peer)
    for hop in reversed(forwarded_for.split(",")):
        if not (
            address and any(address in network for network in proxies) and (forwarded := read_address(hop))
        ):
            break
        address = forwarded
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def read_address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the client's port, as in `192.0.2.1:4711` and `[2001:db8::1]:4711`."""
    text = text.strip()
    host, _, port = text.rpartition(":")
    for candidate in (text, host) if port.isdecimal() else (text,):
        with suppress(ValueError):
            address = ip_address(candidate.removeprefix("[").removesuffix("]"))
            return getattr(address, "ipv4_mapped", None) or address
    return None
