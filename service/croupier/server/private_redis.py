"""A Redis of the server's own, on a Unix socket in the data directory, that syncs every commit to disk."""

import fcntl
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from croupier.config.settings import OLDEST_REDIS, Config
from croupier.config.variables import CannotStart
from croupier.disk import is_full
from croupier.server import keeper
from croupier.server.redis_watch import RedisWatch
from croupier.server.scratch import Scratch

_SOCKET = "redis.sock"
_LONGEST_SOCKET_PATH = 100
_PATIENCE_SECONDS = 120  # for loading a large file
_OPTIONS = {
    "port": "0",
    "unixsocket": _SOCKET,
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "save": "",
    "maxmemory-policy": "noeviction",
}


class PrivateRedis:
    def __init__(self, config: Config, scratch: Scratch) -> None:
        program, data_dir = _find_redis(), config.data_dir
        self._options = _OPTIONS | {"maxmemory": str(_memory_limit(config))}
        self._dir = data_dir.absolute()
        try:
            self._dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._in_use = (self._dir / "server.lock").open("w")
        except OSError as error:
            raise CannotStart(f"Cannot use the data directory {data_dir}: {error.strerror}.") from None
        # A server that has just been killed may need a moment to let go.
        if not _lock(self._in_use, seconds=1):
            raise CannotStart(
                f"The data directory {data_dir} is in use by another server. Pass another --data-dir."
            )

        self._socket = self._dir / _SOCKET
        if len(os.fsencode(self._socket)) > _LONGEST_SOCKET_PATH:
            self._socket = scratch.link("data", self._dir) / _SOCKET
        self.url = f"unix://{quote(str(self._socket))}"
        try:
            self._keeper = self._start(program)
        except OSError as error:
            raise CannotStart(f"Cannot use the data directory {data_dir}: {error.strerror}.") from None
        self._wait_until_ready()
        watch = RedisWatch(self._dir / "redis.log", self._ask)
        watch.look()
        threading.Thread(target=watch.run, daemon=True).start()

    def _start(self, program: str) -> "subprocess.Popen[bytes]":
        # Redis itself inherits this lock, so two can never write to one file.
        with (self._dir / "redis.lock").open("w") as running, (self._dir / "redis.log").open("w") as log:
            if not _lock(running, seconds=0):
                self._ask(b"SHUTDOWN")  # one left behind by a keeper that was killed too
            if not _lock(running, seconds=10):
                raise CannotStart(f"An earlier redis-server is still running in {self._dir}. Stop it first.")
            options = [word for name, value in self._options.items() for word in (f"--{name}", value)]
            return subprocess.Popen(
                [sys.executable, "-I", "-S", keeper.__file__, program, *options],
                cwd=self._dir,
                env=os.environ | {"LC_ALL": "C"},  # Redis will not start in a locale that is not installed
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                pass_fds=[running.fileno()],
                start_new_session=True,  # Ctrl-C is for the server, which stops Redis last
            )

    def _wait_until_ready(self) -> None:
        give_up_at = time.monotonic() + _PATIENCE_SECONDS
        while not self._ask(b"PING").startswith(b"+PONG"):
            if self._keeper.poll() is not None or time.monotonic() > give_up_at:
                said = f"The cause is in {self._dir / 'redis.log'}."
                cause = f"The disk is full at {self._dir}." if is_full(self._dir) else said
                raise CannotStart(f"The private Redis did not start. {cause}")
            time.sleep(0.02)
        assert self._keeper.stdin
        os.write(self._keeper.stdin.fileno(), b"\n")

    def _ask(self, command: bytes) -> bytes:
        with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(2)
            connection.connect(str(self._socket))
            connection.sendall(command + b"\r\n")
            return connection.recv(64)
        return b""

    def close_handles(self) -> None:
        """Closes the lock and the keeper's pipe. Each worker calls it too, or its copies would outlive a
        killed server."""
        self._in_use.close()
        if self._keeper.stdin:
            self._keeper.stdin.close()

    def stop(self) -> None:
        if self._keeper.poll() is not None:
            self._ask(b"SHUTDOWN")  # the keeper was killed, so it cannot stop Redis
        self.close_handles()
        self._keeper.wait()


def _memory_limit(config: Config) -> int:
    """Half the machine's by default, since rewriting the append-only file can take as much again."""
    if config.redis_memory_mb:
        return config.redis_memory_mb << 20
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    with suppress(OSError, ValueError):  # unless it is in a container that has a limit
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return memory // 2


def _find_redis() -> str:
    advice = f"Install Redis {OLDEST_REDIS} or later, or pass --redis-url."
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if not program:
        raise CannotStart(f"There is no redis-server on the PATH. {advice}")
    said = subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout
    version = re.search(r"v=((\d+)[\d.]*)", said)
    if not version or int(version[2]) < OLDEST_REDIS:
        raise CannotStart(f"{program} is {f'version {version[1]}' if version else 'not working'}. {advice}")
    return str(Path(program).absolute())


def _lock(file: IO[str], seconds: float) -> bool:
    give_up_at = time.monotonic() + seconds
    while True:
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        if time.monotonic() >= give_up_at:
            return False
        time.sleep(0.02)
