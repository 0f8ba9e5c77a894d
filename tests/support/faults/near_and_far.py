"""Two servers on one Redis: `near` reaches it directly, and `far` through a proxy that can lose things."""

from contextlib import contextmanager
from types import SimpleNamespace

from tests.support.api import Api
from tests.support.faults.crowd import UNLIMITED
from tests.support.faults.proxy import Proxy
from tests.support.servers import ForkedServer, RedisServer


@contextmanager
def near_and_far(folder):
    """`back` is the proxy before Redis. `lossy` is `near` behind another, `front`."""
    with (
        RedisServer(folder("redis")) as redis,
        Proxy(redis.port) as back,
        ForkedServer(folder("far"), redis_url=f"redis://127.0.0.1:{back.port}", **UNLIMITED) as far,
        ForkedServer(folder("near"), redis_url=redis.url, **UNLIMITED) as near,
        Proxy(near.port) as front,
    ):
        yield SimpleNamespace(
            store=redis.client,
            back=back,
            front=front,
            far=Api(far.url),
            near=Api(near.url),
            lossy=Api(f"http://127.0.0.1:{front.port}"),
            logs=lambda: far.log + near.log,
        )
