"""A pytest plugin that kills the Redis primary half way through a run, under the running servers."""

import os
import signal

import pytest


@pytest.fixture(autouse=True)
def _failover(request, server, other_server):
    # Late, because a plugin loads before conftest.py asks for their assertions to be rewritten.
    from tests.support.faults.harm import wait_until_ready
    from tests.support.servers import eventually, is_running

    tests = request.session.items
    if request.node is tests[len(tests) // 2]:
        primary = int(os.environ["TEST_PRIMARY_PID"])
        os.kill(primary, signal.SIGKILL)
        eventually(lambda: not is_running(primary))
        wait_until_ready(server)
        wait_until_ready(other_server)
