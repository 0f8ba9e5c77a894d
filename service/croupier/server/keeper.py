"""Runs the private Redis, starts it again if it is killed, and stops it when standard input closes.

That input is a pipe from the server, so even a server that was killed outright leaves no Redis behind.
"""

import select
import signal
import subprocess
import sys


def keep(command: list[str]) -> int:
    # A service manager signals every process at once, but Redis must outlast the workers' last commits.
    signal.signal(signal.SIGTERM, lambda *_: None)
    while True:
        redis = subprocess.Popen(command, stdin=subprocess.DEVNULL, close_fds=False)
        while redis.poll() is None:
            if select.select([sys.stdin], [], [], 0.2)[0]:
                redis.terminate()
                return redis.wait()
        if redis.returncode > 0:
            return redis.returncode  # it gave up by itself, and would again


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1:]))
