"""Starts gunicorn, and whatever it needs first.

This process forks the workers, and gevent must patch a worker before it imports Redis's client or the
application. So both are imported inside functions that run only in a child.
"""

import gc
import importlib
import logging
import multiprocessing
import os
import resource
import socket
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from croupier.config.settings import Config
from croupier.config.variables import CannotStart
from croupier.monitoring import logs
from croupier.monitoring.logs import log
from croupier.server.connection import MAX_HEADER_BYTES, MAX_HEADERS, MAX_REQUEST_LINE_BYTES
from croupier.server.listening_socket import listen
from croupier.server.private_redis import PrivateRedis
from croupier.server.scratch import Scratch
from croupier.server.worker import Worker

_SPARE_CONNECTIONS = 2000
_SPARE_FILES = 100


def serve(config: Config) -> None:
    gc.freeze()  # so that a child's collections do not touch, and so copy, the pages that it shares
    server_pid, private = os.getpid(), None
    scratch = Scratch()
    try:
        listener = listen(config)
        if config.redis_url:
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
                child.submit(_check_redis, config).result()
        elif config.wait_replicas:
            raise CannotStart("CROUPIER_WAIT_REPLICAS needs a Redis URL: the private Redis has no replica.")
        else:
            private = PrivateRedis(config, scratch)
            config = replace(config, redis_url=private.url, is_redis_private=True, wait_replicas=0)
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(scratch.folder)
        host = f"[{config.host}]" if ":" in config.host else config.host
        url = f"http://{host}:{listener.getsockname()[1]}"
        log.info("Croupier is at %s; the API is at /docs and a table to try at /play", url)
        connections = _connections(config)
        config = _with_room_for_moves(config, connections)
        _Server(config, connections, listener.detach(), private, scratch).run()
    finally:
        if os.getpid() == server_pid:  # a worker exits through here too
            if private:
                private.stop()
            scratch.remove()


def _check_redis(config: Config) -> None:
    from croupier.health.startup import check_redis

    try:
        check_redis(config)
    finally:
        logs.flush()  # this child ends without unwinding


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
    def __init__(
        self, config: Config, connections: int, listener: int, private: PrivateRedis | None, scratch: Scratch
    ) -> None:
        self._config, self.scratch, self.timers = config, scratch, config.timers
        self._options = {
            "bind": f"fd://{listener}",
            "backlog": socket.SOMAXCONN,
            "workers": config.workers,
            "worker_class": Worker,
            "worker_connections": connections,
            "keepalive": config.keep_alive_seconds,
            "limit_request_line": MAX_REQUEST_LINE_BYTES,
            "limit_request_field_size": MAX_HEADER_BYTES,
            "limit_request_fields": MAX_HEADERS,
            "header_map": "dangerous",  # so that names with underscores count too; the worker drops them
            "worker_tmp_dir": str(scratch.folder),
            "graceful_timeout": 3,
            "logger_class": _JsonLogger,
            "control_socket_disable": True,
            "sendfile": False,  # a file would overtake its head, which waits in a `ClientWire`
            "forwarded_allow_ips": "",
            "post_fork": lambda server, worker: private.close_handles() if private else None,
            "child_exit": _forget_metrics,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        gevent.config.track_greenlet_tree = False  # it costs each connection most of a kilobyte
        # The files that this import makes are held at once, since a cleaner may come while the rest loads.
        importlib.import_module("croupier.monitoring.metrics")
        self.scratch.hold(f"*_{os.getpid()}.db")
        from croupier.api.app import create_app

        application = self.application = create_app(self._config, restore_metrics=self.scratch.restore)
        gevent.spawn(_keep_restoring, self.scratch)
        for task in application.tasks:
            gevent.spawn(task)
        gc.freeze()
        return application.flask


def _keep_restoring(scratch: Scratch) -> None:
    while True:
        with suppress(OSError):  # a scrape would meet it too, and report it
            scratch.restore()
        gevent.sleep(1)


def _forget_metrics(server: Any, worker: Any) -> None:
    from prometheus_client import multiprocess

    multiprocess.mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
