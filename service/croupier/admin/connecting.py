"""Reaches a server's Redis from outside, whether or not the server is running."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

from croupier.config.settings import Config
from croupier.config.variables import CannotStart
from croupier.health.startup import errors_in_one_line
from croupier.redis.topology import Topology, ask
from croupier.server.private_redis import PrivateRedis
from croupier.server.scratch import Scratch


@contextmanager
def connect(config: Config) -> Iterator[Topology]:
    with ExitStack() as stack:
        topology = Topology(config.redis_url or stack.enter_context(_private(config)))
        with errors_in_one_line(topology):
            ask(topology.connection(), "PING")
        yield topology


@contextmanager
def _private(config: Config) -> Iterator[str]:
    """Yields the private Redis's URL. If its server is stopped, Redis is started until the block ends."""
    data_dir = config.data_dir
    if not (data_dir / "appendonlydir").is_dir():
        raise CannotStart(f"There is no server's data in {data_dir}. Pass --data-dir or --redis-url.")
    with ExitStack() as stack:
        scratch = Scratch()
        stack.callback(scratch.remove)
        path = scratch.link("running", data_dir.absolute()) / "redis.sock"  # short enough for any socket
        with socket.socket(socket.AF_UNIX) as probe:
            is_running = probe.connect_ex(str(path)) == 0
        if is_running:
            yield f"unix://{quote(str(path))}"
        else:
            private = PrivateRedis(config, scratch)
            stack.callback(private.stop)
            yield private.url
