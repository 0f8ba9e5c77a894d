"""The release's own tests, with its own tests/support, against today's code.

Cases that are parametrised over a game added since are left out, because the release's conformance
suite cannot know that game's options or hidden cards. So are those marked `long`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.release.support.checkout import FOLDER, GAMES, MARKS

pytestmark = MARKS

# A released test may fail only because a reply gained a field, or for a change that has a step in the
# changelog. Name the test, with or without its [parameters], and what its failure must mention.
_RULES = "tests/engine/test_house_rules.py::"
EXCUSED = {
    # It compares a whole action, which has also gained `buttons` and `turn`.
    "tests/engine/test_stud_betting.py::"
    "test_a_check_raise_is_allowed_and_an_amount_is_the_total_for_the_round": "inputs",
    # Seats past the game's maximum wait for a place, and the round starts.
    f"{_RULES}test_a_round_starts_only_with_a_playable_number_of_seats": "too_many_players",
    f"{_RULES}test_start_is_listed_only_when_it_would_be_accepted": "At index 2 diff: ['start'] != []",
    f"{_RULES}test_reveal_seed_is_fixed_for_a_round_when_it_starts": "turned on only at creation",
}

# With how many cases each has. The second starts high_card.py and plays it over HTTP.
SUITES = {"tests/engine": 513, "tests/server/test_fourth_game.py": 1}


def run(suite, folder):
    runner, report = Path(__file__).with_name("support") / "run_released_tests.py", folder / "report.json"
    options = ["-m", "not long", "-vv", "--tb=short", "-p", "no:cacheprovider", "--basetemp", folder / "tmp"]
    done = subprocess.run(
        [sys.executable, "-P", runner, report, ",".join(GAMES), suite, *options],
        cwd=FOLDER,
        env={name: text for name, text in os.environ.items() if not name.startswith("PYTEST_")},
        capture_output=True,
        text=True,
        timeout=560,
    )
    finished = done.returncode in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED)
    assert finished, done.stdout[-5000:] + done.stderr
    return json.loads(report.read_text())


def excuse_for(test, failure):
    names = (test, test.partition("[")[0])
    return next((name for name in names if name in EXCUSED and EXCUSED[name] in failure), None)


@pytest.mark.parametrize("suite", SUITES)
def test_the_releases_tests_pass_unedited(suite, tmp_path):
    report = run(suite, tmp_path)
    assert not Path(report["engine"]).is_relative_to(FOLDER), "they ran against the release's own engine"
    assert len(report["passed"]) + len(report["failed"]) == SUITES[suite]

    excuses = {test: excuse_for(test, failure) for test, failure in report["failed"].items()}
    if broken := [f"{test}\n{report['failed'][test]}" for test, excuse in excuses.items() if not excuse]:
        pytest.fail("\n\n".join([f"{len(broken)} released tests fail.", *broken]), pytrace=False)
    listed = {name for name in EXCUSED if name.startswith(suite)}
    assert listed == set(excuses.values()), "a test that is listed in EXCUSED does not fail"
