import json

import pytest

from tests.clients.programs import output

pytestmark = pytest.mark.sdks


def test_redocly_finds_nothing_to_warn_of():
    config = "--config=openapi/config/redocly.yaml"
    report = json.loads(
        output("node_modules/.bin/redocly", "lint", config, "--format=json", "openapi/openapi.json")
    )
    assert [problem for problem in report["problems"] if not problem.get("ignored")] == []
