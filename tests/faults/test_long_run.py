"""Minutes of every fault in random order. Its figures are printed at the end."""

import itertools
import time
from collections import Counter
from random import Random

import pytest
import redis

from tests.support.faults import harm
from tests.support.faults.audit import audit
from tests.support.faults.crowd import UNLIMITED, Crowd
from tests.support.faults.proxy import Proxy
from tests.support.servers import Server, eventually

pytestmark = pytest.mark.long


def torment(crowd, faults, seconds):
    """Causes each fault once in every pass, until the time is up."""
    rng, caused, stop_at = Random(0), Counter(), time.monotonic() + seconds
    for name in itertools.chain.from_iterable(rng.sample(list(faults), len(faults)) for _ in range(1000)):
        if time.monotonic() > stop_at and len(caused) == len(faults):
            break
        crowd.plays_on(10)
        faults[name]()
        caused[name] += 1
    crowd.plays_on()
    return caused


def report(capsys, crowd, caused, events):
    assert crowd.counts["retries of a move already made"]
    with capsys.disabled():
        print()
        for what, count in {
            **caused,
            "tables": len(crowd.accounts),
            "events": events,
            **crowd.counts,
        }.items():
            print(f"{count:>9,} {what}")


def test_no_move_is_lost_or_repeated_in_minutes_of_mixed_faults(tmp_path, capsys):
    with (
        harm.durable_redis(tmp_path / "redis") as store,
        Proxy(store.port) as back,
        Server(tmp_path / "far", redis_url=f"redis://127.0.0.1:{back.port}", workers=2, **UNLIMITED) as far,
        Server(tmp_path / "near", redis_url=store.url, workers=2, **UNLIMITED) as near,
        Proxy(near.port) as front,
    ):

        def endure(outage):
            before = crowd.counts["retries"]
            with outage(store):
                eventually(lambda: crowd.counts["retries"] > before + 12)

        def lose(proxy, marker, times, **how):
            for _ in range(times):
                assert proxy.lose_reply(marker, **how).wait(60)

        faults = {
            "workers killed": lambda: harm.kill_worker(far),
            "servers killed": lambda: harm.kill_and_restart(near),
            "Redis kills": lambda: endure(harm.killed),
            "Redis freezes": lambda: endure(harm.frozen),
            "spells out of memory": lambda: endure(harm.full),
            "replies from Redis swallowed": lambda: lose(back, harm.COMMIT, 1, cut=False),
            "bursts of 10 replies from Redis cut": lambda: lose(back, harm.COMMIT, 10),
            "bursts of 10 replies to clients cut": lambda: lose(front, b"POST /", 10),
        }
        with Crowd(far.url, f"http://127.0.0.1:{front.port}", tables=12, events=400) as crowd:
            caused = torment(crowd, faults, seconds=150)
        report(capsys, crowd, caused, audit(crowd, store.client))
        assert "Traceback" not in far.log + near.log


def test_no_move_is_lost_or_repeated_when_the_private_redis_is_killed_again_and_again(tmp_path, capsys):
    with Server(tmp_path, workers=2, **UNLIMITED) as server, redis.from_url(server.redis_url) as store:
        faults = {
            "kills of the private Redis": lambda: harm.kill_private_redis(server),
            "kills of the server": lambda: harm.kill_and_restart(server),
        }
        with Crowd(server.url, tables=12, events=400) as crowd:
            caused = torment(crowd, faults, seconds=60)
        report(capsys, crowd, caused, audit(crowd, store))
