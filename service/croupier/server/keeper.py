"""Runs the private Redis, starts it again if it ends, and stops it when standard input closes.

That input is a pipe from the server, so even a server that was killed outright leaves no Redis behind.
The server writes to it once Redis has answered.
"""

import os
import select
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

REPAIRED = "Zeros were cut from the end of the append-only file. A copy is kept as "
_BLOCK_BYTES = 1 << 16


def keep(command: list[str]) -> int:
    # A service manager signals every process at once, but Redis must outlast the workers' last commits.
    signal.signal(signal.SIGTERM, lambda *_: None)
    has_worked = False
    while True:
        with suppress(OSError, IndexError):  # Redis will say what is wrong, if anything is
            _cut_zeros(_latest_file())
        redis = subprocess.Popen(command, stdin=subprocess.DEVNULL, close_fds=False)
        while redis.poll() is None:
            if select.select([sys.stdin], [], [], 0.2)[0]:
                if not os.read(sys.stdin.fileno(), 1):
                    redis.terminate()
                    return redis.wait()
                has_worked = True
        if redis.returncode > 0:
            if not has_worked:
                return redis.returncode
            time.sleep(1)  # it gave up by itself, as on a full disk, and the cause may pass


def _latest_file() -> Path:
    folder = Path("appendonlydir")
    names = (folder / "appendonly.aof.manifest").read_text().split()
    return folder / [name for name in names if name.endswith(".incr.aof")][-1]


def _cut_zeros(journal: Path) -> None:
    """A power cut can leave a file longer than what reached the disk. A whole command never ends in zero."""
    with journal.open("r+b") as file:
        size = end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(end - _BLOCK_BYTES, 0))
            if (end := start + len(file.read(end - start).rstrip(b"\0"))) > start:
                break
        if end < size:
            copy = shutil.copy(journal, f"{journal.name}.{size}.damaged")
            file.truncate(end)
            print(REPAIRED + copy, flush=True)


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1:]))
