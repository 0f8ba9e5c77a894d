"""Runs the last release's programs as their users would."""

import subprocess
from contextlib import contextmanager

from tests.release.support.releases import LAST
from tests.support.servers import environment

EXAMPLES = LAST.folder / "docs/examples"
_DIRECT = {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1", "PYTHONUTF8": "1"}


def _environment(variables):
    return environment() | _DIRECT | {name: str(value) for name, value in variables.items()}


def output(*command, given="", folder=None, **variables):
    """What a command prints. It must succeed."""
    done = subprocess.run(
        command,
        input=given,
        cwd=folder,
        env=_environment(variables),
        capture_output=True,
        encoding="utf-8",
        timeout=280,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def shell_output(script, url="", **more):
    """The same for a page's commands, with `url` in place of the address that the page uses."""
    return output("bash", "-euo", "pipefail", "-c", script.replace("http://localhost:8000", url), **more)


@contextmanager
def running(*command, printing_to, **variables):
    with printing_to.open("a") as file:
        process = subprocess.Popen(command, env=_environment(variables), stdout=file)
    try:
        yield process
    finally:
        process.kill()
        process.wait()
