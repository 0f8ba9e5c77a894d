"""Ways to hurt the processes that a test started."""

import os
import shutil
import signal
from collections import Counter
from contextlib import contextmanager

from croupier.store.scripts import store_script
from tests.support.servers import RedisServer, children, eventually, probe

COMMIT = store_script("croupier.store", "commit", "for_apps").sha.encode()
PROMISED_SECONDS = 3


def durable_redis(folder):
    return RedisServer(folder, appendonly="yes", appendfsync="always")


def calls(redis):
    stats = redis.client.info("commandstats")
    return Counter({name.removeprefix("cmdstat_"): stat["calls"] for name, stat in stats.items()})


def readiness(server):
    return probe(f"{server.url}/readyz")[0]


def wait_until_ready(server):
    eventually(lambda: readiness(server) == 200, 30, "the server to be ready")


def keeper_of(server):
    def only_other_child():  # a worker may be coming or going between the two looks
        others = set(children(server.process.pid)) - set(server.workers)
        return len(others) == 1 and others.pop()

    return eventually(only_other_child, what="the keeper")


def private_redis_of(server):
    keeper = keeper_of(server)
    return eventually(lambda: children(keeper), what="the private Redis")[0]


def kill_worker(server):
    os.kill(eventually(lambda: server.workers)[0], signal.SIGKILL)


def kill_private_redis(server):
    os.kill(private_redis_of(server), signal.SIGKILL)


def kill_and_restart(server):
    server.kill()
    server.start()


@contextmanager
def _paused(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def frozen(redis):
    return _paused(redis.process.pid)


def suspended(server):
    (worker,) = server.workers
    return _paused(worker)


@contextmanager
def killed(redis):
    """It comes back with its data, and without its scripts."""
    redis.stop()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def full(redis):
    redis.client.config_set("maxmemory", 1)
    try:
        yield
    finally:
        redis.client.config_set("maxmemory", 0)


@contextmanager
def undone(redis):
    """What is stored within the block is lost, by a restore from a backup."""
    files, backup = redis.folder / "appendonlydir", redis.folder / "backup"
    shutil.copytree(files, backup)
    yield
    with killed(redis):
        shutil.rmtree(files)
        backup.rename(files)


@contextmanager
def stopped(server):
    server.kill()
    yield
    server.start()
