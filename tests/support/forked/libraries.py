"""Loads what every `Fork` shares. Only the process that they are forked from imports this."""

import gc
import importlib
import importlib.metadata
import importlib.util
import os
import sys
from unittest.mock import patch

import gevent.queue
import gevent.ssl
import gevent.thread
import gevent.time

from croupier import monitoring
from croupier.monitoring import log_output, logs
from croupier_engine.language.translator import is_singular

_FOR_ALL = (
    "asyncio concurrent.futures.thread croupier.cli croupier.server.serve flask flask_smorest gevent.events"
    " gevent.selectors gevent.signal gevent.subprocess websockets.server"
)
_FOR_WORKERS = (
    "croupier.api.app croupier.health.startup prometheus_client.core prometheus_client.multiprocess"
)
_ENTRY_POINTS = importlib.metadata.entry_points()


def make_own():
    """Gives a new fork its own log output, and the games that its `PYTHONPATH` adds."""
    for module in (log_output, logs):
        importlib.reload(module)
    installed = _ENTRY_POINTS
    if "PYTHONPATH" in os.environ:
        sys.path[:0] = os.environ["PYTHONPATH"].split(os.pathsep)
        installed = importlib.metadata.entry_points()
    # As it patches, gevent would search every installed package for plugins 25 times.
    importlib.metadata.entry_points = installed.select


def _load_metrics_on_first_use():
    """Loading that module makes a worker's metrics files, so it must happen in the worker."""
    spec = importlib.util.find_spec("croupier.monitoring.metrics")
    monitoring.metrics = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    importlib.util.LazyLoader(spec.loader).exec_module(monitoring.metrics)


gc.disable()
for name in _FOR_ALL.split():
    importlib.import_module(name)
is_singular(1, "en")  # which loads Babel's data
_load_metrics_on_first_use()

# A real worker loads these after gevent's patches, and they keep what they find then. The patches are taken
# off again, because gunicorn's arbiter runs without them.
with (
    patch("queue.LifoQueue", gevent.queue.LifoQueue),
    patch("ssl.SSLContext", gevent.ssl.SSLContext),
    patch("threading.Lock", gevent.thread.allocate_lock),
    patch("time.sleep", gevent.time.sleep),
    patch.dict(os.environ, PROMETHEUS_MULTIPROC_DIR="any"),
):
    for name in _FOR_WORKERS.split():
        importlib.import_module(name)
gc.freeze()
gc.enable()
