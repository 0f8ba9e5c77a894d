"""The `croupier` command's own behaviour. Each subcommand is tested with its feature."""

import subprocess

import pytest

from tests.support.servers import CROUPIER, croupier, environment


def test_a_command_that_builds_the_whole_service_does_not_load_the_conformance_suite():
    variables = environment() | {"PYTHONPROFILEIMPORTTIME": "1"}
    imported = subprocess.run([*CROUPIER, "spec"], env=variables, capture_output=True, text=True).stderr
    assert ("croupier.services" in imported, "croupier_conformance" in imported) == (True, False)


@pytest.mark.parametrize("flags", [[], ["--redis-url", "redis://:swordfish@127.0.0.1:1"]])
def test_spread_wants_a_cluster_and_never_repeats_a_password(flags):
    ran = croupier("spread", *flags)
    assert (ran.returncode, "redis+cluster://" in ran.stderr, "swordfish" in ran.stderr) == (1, True, False)
