"""Runs the `croupier` command in a fork of a process that has the service loaded already."""

import importlib
import multiprocessing
import os
import sys

_LIBRARIES = "tests.support.forked.libraries"


class Fork:
    """As much of `Popen` as the tests use. `prepare` is a function to call before the command."""

    def __init__(self, words, folder, variables, stdout, stderr, prepare=None):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([_LIBRARIES, __name__])
        arguments = (words, folder, variables, {1: stdout, 2: stderr}, prepare)
        self._process = process = context.Process(target=_become_croupier, args=arguments)
        process.start()
        self.pid, self.terminate, self.kill = process.pid, process.terminate, process.kill

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, seconds=None):
        self._process.join(seconds)
        assert self.poll() is not None, "croupier did not end"
        return self.poll()


def _become_croupier(words, folder, variables, outputs, prepare):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    for descriptor, path in outputs.items():
        with path.open("a") as output:
            os.dup2(output.fileno(), descriptor)
    sys.modules[_LIBRARIES].make_own()
    if prepare:
        prepare()
    sys.argv = ["croupier", *words]
    importlib.import_module("croupier.cli").main()
