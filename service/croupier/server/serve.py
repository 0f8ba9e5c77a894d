"""Starts gunicorn, and whatever it needs first.

This process forks the workers, and gevent must patch a worker before it imports Redis's client or the
application. So both are imported inside functions that run only in a child.
"""

import errno
import gc
import logging
import multiprocessing
import os
import resource
import shutil
import socket
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from croupier.config import CannotStart, Config
from croupier.logs import log
from croupier.server.private_redis import PrivateRedis
from croupier.server.worker import Worker

_SPARE_CONNECTIONS = 2000
_SPARE_FILES = 100
_PORT_PATIENCE_SECONDS = 2.5  # the workers of a killed server take a second or two to notice


def serve(config: Config) -> None:
    server_pid, private = os.getpid(), None
    scratch = Path(tempfile.mkdtemp(prefix="croupier-"))
    try:
        listener = _listen(config)
        if config.redis_url:
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
                child.submit(_check_redis, config.redis_url).result()
        else:
            private = PrivateRedis(config.data_dir, scratch)
            config = replace(config, redis_url=private.url)
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(scratch)
        host = f"[{config.host}]" if ":" in config.host else config.host
        url = f"http://{host}:{listener.getsockname()[1]}"
        log.info("Croupier is at %s; the API is at /docs and a table to try at /play", url)
        connections = _connections(config)
        _Server(_with_room_for_moves(config, connections), connections, listener.detach(), private).run()
    finally:
        if os.getpid() == server_pid:  # a worker exits through here too
            if private:
                private.stop()
            shutil.rmtree(scratch, ignore_errors=True)


def _check_redis(url: str) -> None:
    from croupier.store.preflight import check_redis

    check_redis(url)


def _listen(config: Config) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    give_up_at = time.monotonic() + _PORT_PATIENCE_SECONDS
    while True:
        try:
            return socket.create_server((config.host, config.port), family=family, backlog=socket.SOMAXCONN)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CannotStart(
                    f"Cannot listen on {config.host}:{config.port}: {error.strerror}."
                ) from None
            if time.monotonic() > give_up_at:
                raise CannotStart(
                    f"Port {config.port} is in use. Stop what is there, or pass another --port."
                ) from None
            time.sleep(0.05)


def _connections(config: Config) -> int:
    """How many a worker may hold, with the limit on open files raised to suit.

    A client with a stream usually keeps a second connection for its moves.
    """
    wanted = 2 * config.max_streams + _SPARE_CONNECTIONS + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        raised = max(soft, wanted if hard == resource.RLIM_INFINITY else min(wanted, hard))
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
        soft = raised
    return min(soft, wanted) - _SPARE_FILES


def _with_room_for_moves(config: Config, connections: int) -> Config:
    streams = min(config.max_streams, connections * 3 // 4)
    if streams < config.max_streams:
        log.warning("The limit on open files is low, so each worker takes at most %d streams", streams)
    return replace(config, max_streams=streams)


class _JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        self.error_log.setLevel(logging.WARNING)
        self.error_log.propagate = True

    def access(self, *request: Any) -> None:
        """The application logs its own requests."""


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, config: Config, connections: int, listener: int, private: PrivateRedis | None) -> None:
        self._config = config
        self._options = {
            "bind": f"fd://{listener}",
            "backlog": socket.SOMAXCONN,
            "workers": config.workers,
            "worker_class": Worker,
            "worker_connections": connections,
            "keepalive": 75,  # longer than proxies keep an idle connection, so that they close first
            "graceful_timeout": 3,
            "logger_class": _JsonLogger,
            "sendfile": False,  # it would go round the worker's held-back head
            "control_socket_disable": True,
            "forwarded_allow_ips": "",
            "post_fork": lambda server, worker: private.let_go() if private else None,
            "child_exit": _forget_metrics,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from croupier.api.app import create_app

        application = create_app(self._config)
        gevent.spawn(application.clock.run)
        # Requests make thousands of objects and almost no cycles, so the usual collections find nothing.
        gc.freeze()
        gc.set_threshold(50_000)
        return application.flask


def _forget_metrics(server: Any, worker: Any) -> None:
    from prometheus_client import multiprocess

    multiprocess.mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
