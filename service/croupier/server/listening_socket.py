"""The socket that the server listens on."""

import errno
import socket
import sys
import time

from croupier.config.settings import Config
from croupier.config.variables import CannotStart
from croupier.monitoring.logs import log

# The kernel would otherwise hold megabytes for a client that does not read. Linux doubles the first, and
# with less, a large reply over loopback stalls on delayed acknowledgements.
_SEND_BUFFER_BYTES, _UNSENT_BYTES = 64 * 1024, 16 * 1024
_TCP_NOTSENT_LOWAT = 25  # Linux's number for it; the `socket` of conda-forge's Python lacks the name
_PORT_PATIENCE_SECONDS = 2.5  # the workers of a killed server take a second or two to notice


def listen(config: Config) -> socket.socket:
    both = config.host == "::" and socket.has_dualstack_ipv6()
    listener = _bind(config, both)
    if not listener and both and (listener := _bind(config, both=False)):
        log.warning("Port %d is in use for IPv4, so only IPv6 is served", config.port)
    if not listener:
        raise CannotStart(f"Port {config.port} is in use. Stop what is there, or pass another --port.")
    # Each connection inherits these.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    if sys.platform == "linux":
        # A dead client is dropped this long after the next heartbeat.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * config.timers.stall)
        listener.setsockopt(socket.IPPROTO_TCP, _TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
    return listener


def _bind(config: Config, both: bool) -> socket.socket | None:
    """None if the port is in use."""
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    give_up_at = time.monotonic() + _PORT_PATIENCE_SECONDS
    while time.monotonic() < give_up_at:
        try:
            return socket.create_server(
                (config.host, config.port), family=family, backlog=socket.SOMAXCONN, dualstack_ipv6=both
            )
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CannotStart(
                    f"Cannot listen on {config.host}:{config.port}: {error.strerror}."
                ) from None
            time.sleep(0.05)
    return None
