"""Runs a tool or an example, with its telemetry, update checks and Go downloads off."""

import os
import subprocess

from tests.support.servers import ROOT

_QUIET = {
    "GOPROXY": "off",
    "GOTOOLCHAIN": "local",
    "CGO_ENABLED": "0",
    "NO_COLOR": "1",
    "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true",
    "REDOCLY_TELEMETRY": "off",
    "no_proxy": ",".join(filter(None, [os.environ.get("no_proxy"), "127.0.0.1"])),
}


def output(*command, cwd=ROOT, **variables):
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | _QUIET | {name: str(value) for name, value in variables.items()},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=280,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
