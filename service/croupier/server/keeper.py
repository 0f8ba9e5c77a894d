"""Runs the private Redis, starts it again if it ends, and stops it when standard input closes.

That input is a pipe from the server, so even a server that was killed outright leaves no Redis behind.
The server writes to it once Redis has answered.
"""

import os
import select
import signal
import subprocess
import sys
import time


def keep(command: list[str]) -> int:
    # A service manager signals every process at once, but Redis must outlast the workers' last commits.
    signal.signal(signal.SIGTERM, lambda *_: None)
    has_worked = False
    while True:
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


if __name__ == "__main__":
    sys.exit(keep(sys.argv[1:]))
