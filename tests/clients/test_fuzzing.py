import pytest

from tests.clients.programs import output
from tests.support.servers import ROOT
from tests.support.spec import committed_spec

pytestmark = [pytest.mark.sdks, pytest.mark.timeout(600)]


def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_spec(server, alpha, tmp_path):
    outcomes = tmp_path / "outcomes"
    output(
        *("schemathesis", "--config-file", ROOT / "openapi/config/schemathesis.toml"),
        *("run", f"{server.url}/openapi.json"),
        cwd=tmp_path,
        PYTHONPATH=ROOT,
        SCHEMATHESIS_HOOKS="tests.clients.fuzzing_hooks",
        FUZZED_URL=server.url,
        FUZZED_APP_KEY=alpha.key,
        FUZZED_OUTCOMES=outcomes,
    )
    paths = committed_spec().document["paths"].values()
    operations = {it["operationId"] for item in paths for key, it in item.items() if key != "parameters"}
    lines = outcomes.read_text().splitlines()
    assert {line.split()[0] for line in lines if line.endswith(" success")} == operations - {"openSocket"}
