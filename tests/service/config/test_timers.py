"""Other tests shorten the long timers. These hold their defaults to what the docs promise."""

from dataclasses import fields

import pytest

from croupier.config.settings import read_config, variables
from croupier.config.timers import VARIABLE, Timers
from croupier.config.variables import CannotStart
from tests.support.engine.story import GRACE_MS
from tests.support.manual import page
from tests.support.servers import refusal

DEFAULTS = read_config({}, {}).timers
PROMISES = {
    "heartbeat": ("guides/following.md", "| `heartbeat` | | Every {} seconds"),
    "grace": ("guides/guarantees.md", "The rest of the outage, and then [{} seconds]"),
    "lost_replica": ("operating/redis.md", "Changes and `/readyz` get a 503 for {} seconds"),
    "clock_claim": ("guides/guarantees.md", "| A worker dies while firing it | {} seconds |"),
    "request": ("operating/production.md", "to its body's last | {} seconds |"),
    "stall": ("operating/production.md", "unread | {} seconds |"),
    "webhook_patience": ("guides/apps.md", "any 2xx status within {} seconds"),
    "webhook_lease": ("guides/apps.md", "another carries on within {} seconds"),
}
SPARE_SECONDS = {"webhook_lease": 5}  # for another worker to notice that it has lapsed


@pytest.mark.parametrize("name", [timer.name for timer in fields(Timers)])
def test_a_timers_default_is_what_the_docs_promise(name):
    document, promise = PROMISES[name]
    seconds = getattr(DEFAULTS, name) + SPARE_SECONDS.get(name, 0)
    assert promise.format(seconds) in " ".join(page(f"docs/{document}").split())


def test_a_lease_outlasts_a_slow_answer_and_the_engine_is_tested_with_the_real_grace():
    assert (DEFAULTS.webhook_lease > DEFAULTS.webhook_patience, 1000 * DEFAULTS.grace) == (True, GRACE_MS)


def test_the_variable_changes_only_the_timers_that_it_names_and_is_not_among_the_settings():
    assert read_config({}, {VARIABLE: "heartbeat=1, grace=2"}).timers == Timers(heartbeat=1, grace=2)
    assert read_config({}, {VARIABLE: " "}).timers == DEFAULTS
    assert VARIABLE not in variables()


@pytest.mark.parametrize("text", ["heartbeat", "heartbeat=0", "grace=-1", "grace=nan", "pulse=1", "=1", ","])
def test_bad_timers_are_refused(text):
    with pytest.raises(CannotStart, match=f"^{VARIABLE} must be pairs "):
        read_config({}, {VARIABLE: text})


def test_bad_timers_stop_the_start_in_one_line(tmp_path):
    assert refusal(tmp_path, test_timers="pulse=1").startswith(f"croupier: {VARIABLE} must be ")
