"""Loads what every `Fork` shares. Only the process that they are forked from imports this.

The service's own modules are left out, since some of them open files or share memory as they load.
"""

import gc
import importlib
import importlib.metadata
import os
from unittest.mock import patch

import gevent.queue
import gevent.ssl
import gevent.thread
import gevent.time

from croupier_engine.language.translator import is_singular

_FOR_ALL = (
    "argparse asyncio babel.messages.extract concurrent.futures.process concurrent.futures.thread"
    " difflib flask flask_smorest flask_swagger_ui gevent.events gevent.monkey gevent.pool"
    " gevent.selectors gevent.signal gevent.subprocess gevent.util gunicorn.app.base gunicorn.glogging"
    " gunicorn.workers.ggevent marshmallow segno webargs.flaskparser websockets.server wsgiref.simple_server"
)
_FOR_WORKERS = "prometheus_client.core prometheus_client.multiprocess redis urllib3"

gc.disable()
for name in _FOR_ALL.split():
    importlib.import_module(name)
is_singular(1, "en")  # which loads Babel's data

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

# As it patches, gevent would search every installed package for plugins 25 times.
ENTRY_POINTS = importlib.metadata.entry_points()
gc.freeze()
gc.enable()
