"""Real servers on loopback, started and stopped by the tests."""

import http.client
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import redis

from tests.support.forked.fork import Fork

ROOT = Path(__file__).parents[2]
CROUPIER = (str(Path(sys.executable).with_name("croupier")),)


def eventually(condition, seconds=15, what=None):
    """Waits for `condition()` to give something true, and returns that."""
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"gave up waiting for {what or condition}"
        time.sleep(min(0.01 + waited / 8, 0.15))  # each look costs CPU, so a long wait looks less often
    return result


def probe(url):
    """The status and text of a GET on a new connection. `httpx.get` would load every root certificate."""
    parts = urlsplit(url)
    with closing(http.client.HTTPConnection(parts.netloc, timeout=60)) as connection:
        connection.request("GET", parts.path)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def environment(**settings):
    """This process's, with no setting of the developer's own. `max_streams=5` is CROUPIER_MAX_STREAMS."""
    clean = {
        name: text for name, text in os.environ.items() if not re.match("CROUPIER_|REDIS_URL|PORT$", name)
    }
    return clean | {
        f"CROUPIER_{name.upper()}": str(value) for name, value in settings.items() if value is not None
    }


def _parents():
    """The parent of each living process."""
    listing = subprocess.run(
        ["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, text=True, check=True
    )
    rows = [line.split() for line in listing.stdout.splitlines()]
    return {int(child): int(parent) for child, parent, state in rows if not state.startswith("Z")}


def children(pid, parents=None):
    return [child for child, parent in (parents or _parents()).items() if parent == pid]


def descendants(pid, parents=None):
    parents = parents or _parents()
    return [found for child in children(pid, parents) for found in (child, *descendants(child, parents))]


def is_running(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True
    ).stdout.strip()
    return bool(state) and not state.startswith("Z")


def resident_kb(pid):
    return int(subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], capture_output=True, check=True).stdout)


class Server:
    """`croupier serve`, with a private Redis in `folder` unless given a `redis_url`. `variables` are added
    to its environment."""

    def __init__(self, folder, command=CROUPIER, variables=(), **settings):
        self.folder, self.command, self._variables = Path(folder), command, dict(variables)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.settings = {"port": 0, "workers": 1, "data_dir": self.folder / "data"} | settings
        self.log_file = self.folder / "server.log"
        self.start()

    def start(self):
        """Starts it again on the same port and data, too."""
        self.process = self._launch()
        try:
            found = eventually(self._announced, seconds=60)
            self.port = int(found[1])
            self.url = f"http://127.0.0.1:{self.port}"
            self.settings["port"] = self.port
            assert probe(f"{self.url}/healthz")[0] == 200
        except BaseException:
            self.stop()
            raise
        return self

    def _launch(self):
        with self.log_file.open("w") as log:
            command, variables = [*self.command, "serve"], environment(**self.settings) | self._variables
            return subprocess.Popen(command, env=variables, cwd=self.folder, stdout=log, stderr=log)

    def _announced(self):
        assert self.process.poll() is None, self.log
        return re.search(r"Croupier is at http://\S+:(\d+)", self.log)

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def redis_url(self):
        return self.settings.get("redis_url") or f"unix://{self.settings['data_dir']}/redis.sock"

    @property
    def workers(self):
        """The keeper of a private Redis is a child too, but in a session of its own."""
        pid = self.process.pid
        return [child for child in children(pid) if os.getsid(child) == os.getsid(pid)]

    def kill(self):
        """SIGKILL for the server and its workers."""
        for pid in [self.process.pid, *self.workers]:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


class ForkedServer(Server):
    """The same server for a quarter of the CPU. `prepare` is a function to call in it, after the imports.

    Its modules are loaded already, so a test of imports, or of how Python starts or ends, uses `Server`.
    """

    def __init__(self, folder, variables=(), prepare=None, **settings):
        self._prepare = prepare
        super().__init__(folder, None, variables, **settings)

    def _launch(self):
        self.log_file.write_text("")
        return self._fork(self.log_file)

    def _fork(self, output):
        variables = environment(**self.settings) | self._variables
        return Fork(["serve"], self.folder, variables, output, output, self._prepare)


def wait_for_replica(primary):
    """Until one has acknowledged all that was written. Redis calls it online up to a second before that."""

    def replica():
        return primary.client.info("replication").get("slave0", {})

    eventually(lambda: replica().get("state") == "online", 30)
    primary.client.function_flush()  # a write with no key, since an offset of 0 would prove nothing
    offset = primary.client.info("replication")["master_repl_offset"]
    assert offset > 0
    eventually(lambda: replica().get("offset", 0) >= offset, 30)


class RedisServer:
    """A Redis on a TCP port. `appendonly="yes"` is passed as `--appendonly yes`."""

    def __init__(self, folder, program="redis-server", **options):
        self.folder, self.program, self.port = Path(folder), program, free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        usual = {"bind": "127.0.0.1", "save": "", "appendonly": "yes", "repl_diskless_sync_delay": 0}
        self.options = usual | {"port": self.port} | options
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(
            port=self.port, host="127.0.0.1", password=options.get("requirepass"), retry=None
        )
        self.start()

    def start(self):
        flags = [
            word
            for name, value in self.options.items()
            for word in (f"--{name.replace('_', '-')}", str(value))
        ]
        self.process = subprocess.Popen(
            [self.program, *flags],
            cwd=self.folder,
            env=os.environ | {"LC_ALL": "C"},
            stdout=subprocess.DEVNULL,
        )
        eventually(self._answers)
        return self

    def _answers(self):
        assert self.process.poll() is None, "Redis did not start"
        with suppress(redis.RedisError):
            return self.client.ping()

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


def replica_of(primary, **options):
    """A new replica, which has caught up."""
    replica = RedisServer(primary.folder / "replica", replicaof=f"127.0.0.1 {primary.port}", **options)
    try:
        wait_for_replica(primary)
    except BaseException:
        replica.stop()
        raise
    return replica


def croupier(*words, folder=ROOT, variables=(), **settings):
    """Runs the command to its end in a fork, and returns what `subprocess.run` would."""
    variables = environment(**{"port": 0} | settings) | dict(variables)
    with tempfile.TemporaryDirectory() as outputs:
        stdout, stderr = Path(outputs, "stdout"), Path(outputs, "stderr")
        variables["PROMETHEUS_MULTIPROC_DIR"] = outputs  # prometheus_client was loaded in that mode
        process = Fork(words, folder, variables, stdout, stderr)
        try:
            status = process.wait(120)
        finally:
            process.kill()
        return subprocess.CompletedProcess(words, status, stdout.read_text(), stderr.read_text())


def refusal(folder, *flags, **more):
    """The one line that a server which cannot start prints."""
    ran = croupier("serve", *flags, folder=folder, **more)
    assert (ran.returncode, ran.stdout) == (1, "")
    (line,) = ran.stderr.splitlines()
    return line
