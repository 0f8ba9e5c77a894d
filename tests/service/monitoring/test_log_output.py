"""A log whose reader stalls or goes, or whose file is full."""

import json
import os
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Api
from tests.support.metrics import metric
from tests.support.raw import connect
from tests.support.servers import ForkedServer, eventually, free_port, listens


class Piped(ForkedServer):
    """Its log goes to a pipe, which nobody reads unless the test does."""

    def __init__(self, folder, **settings):
        os.mkfifo(folder / "pipe")
        descriptor = os.open(folder / "pipe", os.O_RDONLY | os.O_NONBLOCK)
        os.set_blocking(descriptor, True)
        self.pipe = os.fdopen(descriptor, "rb")
        super().__init__(folder, port=free_port(), **settings)

    def _launch(self):
        return self._fork(self.folder / "pipe")

    def _announced(self):
        assert self.process.poll() is None
        return listens(self.settings["port"]) and (None, self.settings["port"])


def dropped(server):
    return metric(server, "croupier_log_lines_dropped_total")


def log_requests(server, count):
    request = b"GET /healthz HTTP/1.1\r\nHost: x\r\nX-Request-ID: %b\r\n" % (b"x" * 64)
    with connect(server) as connection, ThreadPoolExecutor() as threads:
        replies = threads.submit(connection.makefile("rb").read)
        connection.sendall((request + b"\r\n") * (count - 1) + request + b"Connection: close\r\n\r\n")
        assert replies.result().count(b"200 OK") == count


def assert_service_goes_on(server):
    """Through a line of the application's, one of gunicorn's and one of the arbiter's."""
    party = Api(server.url).table().start()
    with connect(server) as connection:
        connection.sendall(b"nonsense\r\n\r\n")
        assert connection.recv(12).endswith(b"400")
    os.kill(server.workers[0], signal.SIGKILL)
    assert party.via(Api(server.url)).act("Host", "abandon")["events"]


def test_a_reader_that_has_gone_costs_only_its_lines_and_each_is_counted(tmp_path):
    with Piped(tmp_path) as server:
        assert any(b"checkHealth" in line for line in server.pipe)
        server.pipe.close()
        log_requests(server, 100)
        eventually(lambda: dropped(server) >= 100)
        assert_service_goes_on(server)
    assert server.process.returncode == 0


def test_a_stalled_reader_holds_up_neither_moves_nor_a_new_worker_nor_a_stop(tmp_path):
    with Piped(tmp_path) as server:
        log_requests(server, 6000)
        assert dropped(server) > 0
        assert_service_goes_on(server)
    assert server.process.returncode == 0


def test_a_slow_reader_gets_every_line_of_every_worker_whole_up_to_the_last(tmp_path):
    with ThreadPoolExecutor() as threads, Piped(tmp_path, workers=2) as server:
        list(threads.map(lambda _: log_requests(server, 200), range(4)))  # more than a pipe holds
        lines = threads.submit(server.pipe.readlines)
        Api(server.url).get("/readyz")
    operations = [json.loads(line).get("operation") for line in lines.result()]
    assert (operations.count("checkHealth"), operations.count("checkReadiness")) == (801, 1)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs prlimit")
def test_a_full_file_drops_and_counts_lines_and_the_next_after_it_is_whole(tmp_path):
    with ForkedServer(tmp_path) as server:
        (worker,), api = server.workers, Api(server.url)
        usual = resource.prlimit(worker, resource.RLIMIT_FSIZE)
        resource.prlimit(worker, resource.RLIMIT_FSIZE, (server.log_file.stat().st_size + 10, usual[1]))
        assert api.table().act("Host", "start")["events"]
        resource.prlimit(worker, resource.RLIMIT_FSIZE, usual)
        assert dropped(server) == 2
        assert json.loads(server.log.splitlines()[-1])["operation"] == "metrics"


def test_what_a_library_prints_is_json_too_and_hides_tokens():
    script = """
import gevent, warnings
from croupier.monitoring import logs
with logs.as_json("INFO"):
    gevent.spawn(int, "h_" + "a" * 40).join()
    warnings.warn("a warning")
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    lines = [json.loads(line) for line in said.splitlines()]
    assert any(line["message"].startswith("ValueError") and line["level"] == "error" for line in lines)
    assert (lines[-1]["level"], "a warning" in lines[-1]["message"]) == ("warning", True)
    assert "a" * 40 not in said
