"""Runs pytest in the release's folder, and writes down how each test ended.

Usage: python -P run_released_tests.py REPORT GAME,GAME PYTEST_ARGUMENTS
"""

import json
import sys
from pathlib import Path

import pytest


class Recorder:
    def __init__(self, games):
        self.games, self.passed, self.failed = games, [], {}

    def pytest_collection_modifyitems(self, items):
        """The conformance and bot tests run for every registered game, but know only the release's."""
        items[:] = [item for item in items if self._is_for_a_released_game(item)]

    def _is_for_a_released_game(self, item):
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        return "game" not in parameters or parameters["game"] in self.games

    def pytest_runtest_logreport(self, report):
        if not report.passed:  # a skip too
            self.failed[report.nodeid] = report.longreprtext
        elif report.when == "call":
            self.passed.append(report.nodeid)


if __name__ == "__main__":
    report_file, games, *arguments = sys.argv[1:]
    recorder = Recorder(games.split(","))
    status = pytest.main(arguments, plugins=[recorder])
    engine = getattr(sys.modules.get("croupier_engine"), "__file__", None)
    report = {"passed": recorder.passed, "failed": recorder.failed, "engine": engine}
    Path(report_file).write_text(json.dumps(report))
    sys.exit(status)
