"""What `npm pack` makes of the client library: its size, its types and its guide's programs."""

import gzip
import json
import re

import pytest

from tests.clients.programs import NODE, output
from tests.support.manual import blocks, page
from tests.support.servers import ROOT

pytestmark = pytest.mark.sdks

TOOLS = ROOT / "node_modules" / ".bin"


def test_it_has_no_dependency_and_is_as_small_as_its_guide_says(app):
    package = json.loads((app / "node_modules/croupier-client/package.json").read_text())
    assert [name for name in package if "ependencies" in name or name == "scripts"] == []
    bundle = output(TOOLS / "esbuild", "croupier-client", "--bundle", "--minify", "--format=esm", cwd=app)
    size = len(gzip.compress(bundle.encode())) / 1000
    assert size < 10
    assert f"is about {size:.0f} KB" in page("docs/guides/client-library.md")


@pytest.mark.parametrize("modules", [("nodenext", "nodenext"), ("esnext", "bundler")])
def test_right_programs_compile_and_slips_do_not(app, modules):
    (own_game,) = blocks("docs/guides/client-library.md", "ts")
    (app / "dice.mts").write_text(own_game)
    options = (
        "--strict",
        "--noEmit",
        "--target",
        "es2022",
        "--module",
        modules[0],
        "--moduleResolution",
        modules[1],
    )
    assert output(TOOLS / "tsc", *options, "types.mts", "dice.mts", cwd=app) == ""


def test_the_phone_guides_table_is_short_and_plays_a_round(app, api):
    (program,) = blocks("docs/guides/phone-apps.md", "js")
    assert len([line for line in program.splitlines() if line]) <= 20
    for game in ("hearts", "texas_holdem", "fuck_the_dealer"):
        (app / "table.mjs").write_text(
            program.replace("http://localhost:8000", api.url).replace("hearts", game)
        )
        said = output(*NODE, "table.mjs", cwd=app)
        assert re.findall(r"^Round (\d)(:| is over)", said, re.MULTILINE) == [("1", ":"), ("1", " is over")]
