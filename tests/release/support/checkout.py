"""The release, unpacked from git history and installed under .tools, where the next run finds it."""

import fcntl
import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.servers import ROOT, Server
from tests.support.spec import Spec

COMMIT = "b82216dd36acd9a64008004cd8bbd3e5dc68edb2"
GAMES = DEALER, DRINKING, STUD = "fuck_the_dealer", "good_bad_ugly", "good_bad_ugly_stud"
COMMIT_OF_1_1 = "a27ab7610abdf6616d2acbe5c21fc5d3c24f4831"


def folder_of(commit):
    return ROOT / ".tools" / f"release-{commit[:7]}"


FOLDER = folder_of(COMMIT)
PYTHON, CROUPIER = FOLDER / ".venv/bin/python", FOLDER / ".venv/bin/croupier"

# A first run installs the release in a fixture, and that is not the test's own time.
MARKS = [pytest.mark.stack, pytest.mark.timeout(func_only=True, timeout=600)]
_INSTALL_SECONDS = 1200


def old_server(folder, **settings):
    return Server(folder, [CROUPIER], **settings)


def old_api(server):
    """Checks replies against the release's spec."""
    return Api(server.url, spec=old_spec())


@cache
def old_spec():
    return Spec(json.loads((FOLDER / "openapi/openapi.json").read_text()))


def prepare(part, commit=COMMIT):
    """Makes the "files", the "server" or the "clients" once, however many test processes ask."""
    folder = folder_of(commit)
    folder.parent.mkdir(exist_ok=True)
    stamp = folder / f"{part}.stamp"
    with folder.with_suffix(f".{part}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # The stamp holds the path, because a virtual environment does not survive a move.
        if stamp.exists() and stamp.read_text() == str(folder):
            return
        if part == "files":
            _unpack(commit, folder)
        else:
            _run(Path(__file__).with_name("install.sh"), folder, part)
        stamp.write_text(str(folder))


def _unpack(commit, folder):
    if subprocess.run(["git", "cat-file", "-e", commit], cwd=ROOT, capture_output=True).returncode:
        reason = f"Git history lacks the release, {commit}. In a shallow clone, run `git fetch --unshallow`."
        pytest.fail(reason, pytrace=False)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    _run("tar", "-xf", "-", "-C", folder, given=_run("git", "archive", commit))


def _run(*command, given=b""):
    done = subprocess.run(command, cwd=ROOT, input=given, capture_output=True, timeout=_INSTALL_SECONDS)
    if done.returncode:
        pytest.fail(f"Could not install the release:\n{done.stderr.decode()}", pytrace=False)
    return done.stdout
