"""Earlier releases, unpacked from git history and installed under .tools, where the next run finds them."""

import fcntl
import json
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.servers import ROOT, Server
from tests.support.spec import Spec

DEALER, DRINKING, STUD = "fuck_the_dealer", "good_bad_ugly", "good_bad_ugly_stud"
KINGS, HOLDEM = "kings_cup", "texas_holdem"

# House rules that shorten a round, for tests that only need one to end.
SHORT_RULES = {DEALER: {}, DRINKING: {"bus_length": 2}, STUD: {}, KINGS: {"race_seconds": 1}, HOLDEM: {}}

# A first run installs a release in a fixture, and that does not count towards the test's timeout.
MARKS = [pytest.mark.stack, pytest.mark.timeout(func_only=True, timeout=600)]
_INSTALL_SECONDS = 1800


@dataclass(frozen=True)
class Release:
    version: str
    commit: str
    games: tuple[str, ...]

    def __str__(self):
        return self.version

    @property
    def folder(self):
        """With links resolved, so that checkouts which share a .tools agree on where the release is."""
        return (ROOT / ".tools").resolve() / f"release-{self.commit[:7]}"

    @property
    def python(self):
        return self.folder / ".venv/bin/python"

    @property
    def croupier(self):
        return self.folder / ".venv/bin/croupier"

    @cached_property
    def spec(self):
        return Spec(json.loads(self.page("openapi/openapi.json")))

    @property
    def keyed_operations(self):
        """The ids of the operations that take an Idempotency-Key, which are the POSTs."""
        return {it["post"]["operationId"] for it in self.spec.document["paths"].values() if "post" in it}

    def operation_at(self, path):
        return self.spec.operation("POST", path)["operationId"]

    def page(self, name):
        return (self.folder / name).read_text("utf-8")

    def blocks(self, name, language):
        """The code that a page shows in that language."""
        return re.findall(rf"```{language}\n(.*?)```", self.page(name), re.DOTALL)

    def server(self, folder, **settings):
        return Server(folder, [self.croupier], **settings)

    def api(self, server):
        """A client that checks replies against this release's spec."""
        return Api(server.url, spec=self.spec)

    def install(self, part):
        """Installs one of the parts in install.sh once, however many test processes ask."""
        self._once("files", self._unpack)
        self._once(part, lambda: _run(Path(__file__).with_name("install.sh"), self.folder, part))
        return self

    def _once(self, part, make):
        self.folder.parent.mkdir(exist_ok=True)
        stamp = self.folder / f"{part}.stamp"
        with self.folder.with_suffix(f".{part}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            # The stamp holds the path, because a virtual environment does not survive a move.
            if not (stamp.exists() and stamp.read_text() == str(self.folder)):
                make()
                stamp.write_text(str(self.folder))

    def _unpack(self):
        if subprocess.run(["git", "cat-file", "-e", self.commit], cwd=ROOT, capture_output=True).returncode:
            reason = f"Git history lacks release {self}. In a shallow clone, run `git fetch --unshallow`."
            pytest.fail(reason, pytrace=False)
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        _run("tar", "-xf", "-", "-C", self.folder, given=_run("git", "archive", self.commit))


def _run(*command, given=b""):
    done = subprocess.run(command, cwd=ROOT, input=given, capture_output=True, timeout=_INSTALL_SECONDS)
    if done.returncode:
        pytest.fail(f"Could not install the release:\n{done.stderr.decode()}", pytrace=False)
    return done.stdout


V1_0 = Release("1.0", "b82216dd36acd9a64008004cd8bbd3e5dc68edb2", (DEALER, DRINKING, STUD))
V1_1 = Release("1.1", "a27ab7610abdf6616d2acbe5c21fc5d3c24f4831", (*V1_0.games, KINGS, HOLDEM))

# What any release stored must open. Only the last one's documented programs must run.
RELEASES = (V1_0, V1_1)
LAST = RELEASES[-1]
