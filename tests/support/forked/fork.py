"""What a `ForkedServer` has loaded before it is forked, and what it runs afterwards."""

import importlib
import importlib.metadata
import os
import sys

# None of these may need gevent's patches first, as Redis's client and urllib3 do, or read the environment or
# standard error as it loads, as prometheus_client and the service do.
LIBRARIES = (
    "argparse asyncio concurrent.futures.process croupier_engine difflib flask flask_smorest flask_swagger_ui"
    " gevent.monkey gevent.pool gevent.queue gunicorn.app.base gunicorn.glogging gunicorn.workers.ggevent"
    " marshmallow segno webargs.flaskparser websockets.server wsgiref.simple_server"
).split()
ENTRY_POINTS = importlib.metadata.entry_points()


def serve(folder, output, variables, prepare):
    """Becomes `croupier serve`."""
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    with output.open("w") as log:
        for descriptor in (1, 2):
            os.dup2(log.fileno(), descriptor)
    # As it patches, gevent would search every installed package for plugins 25 times.
    importlib.metadata.entry_points = ENTRY_POINTS.select
    if prepare:
        prepare()
    sys.argv = ["croupier", "serve"]
    importlib.import_module("croupier.cli").main()
